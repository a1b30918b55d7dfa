package dev.weir.server.postgres;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.testing.TestPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    @Test
    void admitsOneGatewayAtATime() {
        PostgresAddress address;
        try (Database first = TestPostgres.newDatabase()) {
            address = first.address();
            assertThatThrownBy(() -> Database.open(address)).hasMessageContaining("Another Weir is already running");
        }
        Database.open(address).close();
    }

    @Test
    void refusesTheSchemaOfANewerWeir() throws SQLException {
        PostgresAddress address;
        try (Database database = TestPostgres.newDatabase();
                Connection connection = database.connect()) {
            address = database.address();
            connection.createStatement().execute("""
                    INSERT INTO weir.schema_history (installed_rank, version, description, type, script, installed_by, execution_time, success)
                    VALUES (999, '999', 'later', 'SQL', 'V999__later.sql', 'weir', 0, true);
                    COMMENT ON TABLE weir.schema_history IS 'Migrated to something later'""");
        }
        assertThatThrownBy(() -> Database.open(address)).hasMessageContaining("newer Weir");
    }

    @Test
    void namesTheServerThatRefusesItsPassword() {
        PostgresAddress address = TestPostgres.newEmptyDatabase();
        assertThatThrownBy(() -> Database.open(new PostgresAddress(address.url(), "weir", "wrong")))
                .hasMessageMatching("Weir could not use PostgreSQL at 127.0.0.1:\\d+/test_\\d+ as weir.");
    }
}
