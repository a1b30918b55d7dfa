package dev.weir.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    @CsvSource(delimiter = '|', textBlock = """
            channel_binding=require          |                     | channelBinding=require&sslmode=require
            connect_timeout=5                | PGSSLMODE=verify-ca | connectTimeout=5&sslmode=verify-ca
            sslmode=disable                  | PGSSLMODE=require   | sslmode=disable
            ssl=true                         | PGSSLMODE=disable   | ssl=true&sslmode=verify-full
            sslmode=require sslrootcert=/    |                     | sslmode=verify-ca&sslrootcert=%2F
            sslrootcert=system               |                     | sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory
            target_session_attrs=read-write  | PGREQUIREAUTH=md5   | targetServerType=primary&requireAuth=md5
            keepalives_idle=5 loginTimeout=9 | PGOPTIONS=-e        | keepalives_idle=5&loginTimeout=9&options=-e
            """)
    void followsLibpqsSettings(String settings, String variable, String jdbc) {
        assertThat(PostgresUrl.parse("host=h dbname=d " + settings, environmentOf(variable))
                        .url())
                .isEqualTo("jdbc:postgresql://h:5432/d?" + jdbc);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sslmod=require                     |                  | does not know the setting "sslmod"
            sslmode=verify                     |                  | cannot follow sslmode=verify
            gssencmode=require                 |                  | cannot follow gssencmode=require
            ssl_min_protocol_version=TLSv1.3   |                  | cannot follow ssl_min_protocol_version
            sslrootcert=system sslmode=require |                  | needs sslmode=verify-full
            keepalives_count=many              |                  | must be a whole number
            port=5432                          | PGSSLCRL=revoked | cannot follow PGSSLCRL
            port=5432                          | PGSERVICE=other  | cannot follow PGSERVICE
            """)
    void refusesASettingThatItWouldIgnore(String settings, String variable, String message) {
        assertThatThrownBy(() -> PostgresUrl.parse("host=h " + settings, environmentOf(variable)))
                .hasMessageContaining(message);
    }

    private static Map<String, String> environmentOf(String variable) {
        return variable == null ? Map.of() : Map.of(variable.split("=", 2)[0], variable.split("=", 2)[1]);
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
