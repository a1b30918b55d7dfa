package dev.weir.server.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.weir.server.sql.Splitter.Statement;
import java.util.Set;

/** Whatever the text, splitting loses no token, and the quick look never misses a Flink statement. */
public final class SqlFuzzer {
    private static final String[] PIECES =
            ("SELECT FROM JOIN WITH AS TABLE CREATE DROP ALTER VIEW FUNCTION RULE COPY EXPLAIN EXECUTE"
                            + " STATEMENT SET BEGIN ATOMIC CASE END LIKE GROUP BY INTO IS FOR TUMBLE clicks orders shop haversine"
                            + " ( ) [ ] , . ; ' E' \" ` $$ $a$ $1 \\ -- /* */ \n")
                    .split(" ");
    private static final Router ROUTER = new Router(new SomeNames());

    private SqlFuzzer() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        StringBuilder built = new StringBuilder();
        while (data.remainingBytes() > 0) {
            built.append(data.consumeInt(0, 7) == 0 ? data.consumeString(3) : data.pickValue(PIECES) + " ");
        }
        String text = built.toString();
        int tokens = 0;
        for (Statement statement : Splitter.split(text)) {
            assertThat(text.startsWith(statement.sql(), statement.start())).isTrue();
            assertThat(Splitter.split(statement.sql())).hasSize(1);
            tokens += countTokens(statement.sql());
            if (ROUTER.route(statement.sql(), "shop", Set.of()) == Route.FLINK) {
                assertThat(ROUTER.route(statement.sql(), null, Set.of())).isEqualTo(Route.FLINK);
            }
        }
        assertThat(tokens).isEqualTo(countTokens(text));
    }

    private static int countTokens(String text) {
        int count = 0;
        for (Lexer tokens = new Lexer(text); !tokens.atEnd(); tokens.advance()) {
            count += tokens.is(';') ? 0 : 1;
        }
        return count;
    }
}
