package dev.weir.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresUrlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ann:p%40%20s+@db_1:6000/my%20db?sslmode=require",
                "postgres://ann:p@%20s+@db_1:6000/my%20db?sslmode=require",
                "postgresql:///my%20db?host=db_1&port=6000&user=ann&password=p%40%20s+&sslmode=require",
                "jdbc:postgresql://db_1:6000/my%20db?user=ann&sslmode=require&password=p%40+s%2B",
                "host=db_1 port = 6000 dbname='my db' user=ann password='p@ s+' sslmode=require"
            })
    void readsEverySpelling(String text) {
        assertThat(PostgresUrl.parse(text, Map.of()))
                .isEqualTo(new PostgresAddress("jdbc:postgresql://db_1:6000/my%20db?sslmode=require", "ann", "p@ s+"));
    }

    @Test
    void takesWhatIsMissingFromTheEnvironment() {
        assertThat(PostgresUrl.parse("postgresql://[::1]", Map.of("PGUSER", "ann", "PGPASSWORD", "secret")))
                .isEqualTo(new PostgresAddress("jdbc:postgresql://[::1]:5432/ann", "ann", "secret"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "secret",
                "mysql://a:secret@h/d",
                "postgresql://a:secret%@h/d",
                "postgresql://a:secret@h:99999/d",
                "postgresql://a:secret@h1,h2/d"
            })
    void refusesWithoutRepeatingThePassword(String text) {
        assertThatThrownBy(() -> PostgresUrl.parse(text, Map.of()))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("--postgres")
                .hasMessageNotContaining("secret");
    }
}
