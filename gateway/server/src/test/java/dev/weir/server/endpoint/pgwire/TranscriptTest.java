package dev.weir.server.endpoint.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Sends the same traffic through Weir and straight to PostgreSQL, and compares every byte of the replies. Another schema
 * has connector tables with the names of the tables in use, so Weir has to stop and look at most statements.
 *
 * <p>A transcript has a message on each line: {@code Q sql}, or {@code q sql} for one that gets no reply; {@code F}
 * and {@code f} likewise for a FunctionCall;
 * {@code P name sql}, {@code B name}, {@code D name},
 * {@code E} and {@code C name}, with a dash for no name; {@code X sql} for a Parse, Bind and Execute; {@code d row} for all of a COPY's data; and {@code S}.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TranscriptTest {
    private static final TestWeir WEIR = TestWeir.shared();
    /** The object id of {@code pi()}, which is the same in every version. */
    private static final int PI = 1610;

    private static final String AFRESH = """
            Q ROLLBACK
            Q DISCARD ALL
            Q DROP SCHEMA IF EXISTS fresh CASCADE; TRUNCATE acct, audit_log; INSERT INTO acct VALUES (100)
            """;
    private static final String OUTCOME = """
            Q ROLLBACK
            Q SELECT balance, (SELECT array_agg(n ORDER BY n) FROM public.audit_log), current_schema FROM public.acct
            Q SELECT name, statement FROM pg_prepared_statements ORDER BY 1
            """;
    private static final List<String> STATEMENTS = List.of(
            "UPDATE acct SET balance = balance - 1",
            "UPDATE acct SET balance = balance - 2",
            "INSERT INTO audit_log VALUES (1)",
            "INSERT INTO audit_log VALUES (2)",
            "INSERT INTO audit_log VALUES (-1)",
            "SELECT * FROM audit_log ORDER BY 1",
            "SELECT nope FROM audit_log",
            "LOCK audit_log",
            "BEGIN",
            "COMMIT",
            "ROLLBACK",
            "SAVEPOINT a",
            "ROLLBACK TO a",
            "RELEASE a",
            "DEALLOCATE ALL",
            "NOTIFY nobody");

    private static RawClient weir;
    private static RawClient postgres;

    @BeforeAll
    static void declare() throws IOException, SQLException {
        WEIR.run("""
                CREATE TABLE acct (balance int);
                CREATE TABLE audit_log (n int CHECK (n > 0) UNIQUE DEFERRABLE INITIALLY DEFERRED);
                CREATE SCHEMA other;
                CREATE TABLE other."Audit_Log" (n int);
                CREATE TABLE other.audit_log (n INT) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = 'none');
                CREATE VIEW other.acct AS SELECT 1 AS `balance`;
                """);
        weir = new RawClient(WEIR.address());
        postgres = new RawClient(WEIR.database().address());
    }

    @AfterAll
    static void tidy() throws SQLException {
        weir.close();
        postgres.close();
        WEIR.dropEverything();
    }

    static List<String> transcripts() throws IOException {
        try (InputStream text = TranscriptTest.class.getResourceAsStream("/transcripts.txt")) {
            return List.of(new String(text.readAllBytes(), UTF_8).split("\n\n", -1));
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("transcripts")
    void repliesAsPostgresDoes(String transcript) throws IOException {
        String whole = AFRESH + transcript + "\n" + OUTCOME;
        assertThat(play(weir, whole)).as(transcript).isEqualTo(play(postgres, whole));
    }

    @Test
    void repliesSoToRandomTraffic() throws IOException {
        for (int seed = 0; seed < Integer.getInteger("transcripts", 200); seed++) {
            Random random = new Random(seed * 7919L);
            StringBuilder transcript = new StringBuilder();
            for (int batch = 0; batch < 5; batch++) {
                List<String> statements = random.ints(1 + random.nextInt(4), 0, STATEMENTS.size())
                        .mapToObj(STATEMENTS::get)
                        .toList();
                if (random.nextBoolean()) {
                    transcript
                            .append("Q ")
                            .append(String.join("; ", statements))
                            .append('\n');
                    continue;
                }
                for (String sql : statements) {
                    transcript.append(
                            switch (random.nextInt(8)) {
                                case 0 -> "P s " + sql + "\nD s\n";
                                case 1 -> "B s\nE\n";
                                case 2 -> "C s\n";
                                default -> "X " + sql + "\n";
                            });
                }
                transcript.append("S\n");
            }
            repliesAsPostgresDoes(transcript.toString());
        }
    }

    /** The name of a Flink statement is taken, kept and freed just as that of one of PostgreSQL's. */
    @ParameterizedTest(name = "{index}")
    @ValueSource(
            strings = {
                "P s %s\nS\nP s SELECT 2\nS\nB s\nE\nS",
                "P s %1$s\nS\nP s %1$s\nS\nB s\nE\nS",
                "P s SELECT 2\nS\nP s %s\nS\nB s\nE\nS",
                "P s %s\nS\nX SELECT nope\nC s\nS\nB s\nE\nS",
                "P - %s\nS\nB nope\nP - SELECT 2\nS\nB -\nE\nS",
                "P s %s\nS\nQ DEALLOCATE s\nB s\nE\nS",
                "P s %s\nS\nQ DISCARD ALL\nD s\nS",
                "P s %s\nS\nQ DEALLOCATE ALL; PREPARE s AS SELECT 2\nB s\nE\nS",
                "P s %s\nS\nQ SET search_path = other\nQ RESET search_path\nB s\nE\nS"
            })
    void aPreparedFlinkStatementLivesAsLongAsAnother(String transcript) throws IOException {
        assertThat(play(weir, AFRESH + transcript.formatted("SHOW CURRENT DATABASE")))
                .isEqualTo(play(postgres, AFRESH + transcript.formatted("SELECT 'public'")));
    }

    @Test
    void aPreparedStatementFollowsItsNamesBackToPostgres() throws IOException {
        String transcript =
                AFRESH + "Q SET search_path = other\nP s SELECT balance FROM acct\nS\nQ RESET search_path\nB s\nE\nS";
        assertThat(play(weir, transcript)).isEqualTo(play(postgres, transcript));
    }

    @ParameterizedTest(name = "{index}")
    @ValueSource(
            strings = {
                "X SELECT nope\nq SELECT 1\nS",
                "X SELECT nope\nq SELECT * FROM audit_log\nq SELECT 1\nX SELECT 2\nS",
                "Q BEGIN\nX SELECT nope\nq ROLLBACK\nS\nQ SELECT * FROM audit_log",
                "X UPDATE acct SET balance = 0\nQ SELECT 1",
                "X SELECT nope\nf\nS\nQ SELECT * FROM audit_log\nF",
                "X UPDATE acct SET balance = 0\nF\nX SELECT * FROM audit_log\nS",
                "X UPDATE acct SET balance = 0\nQ SELECT nope\nS"
            })
    void aQueryOrAFunctionCallBelongsToTheBatchThatIsOpen(String transcript) throws IOException {
        repliesAsPostgresDoes(transcript);
    }

    @Test
    void aStatementThatIsTooLargeFailsItsBatch() throws IOException {
        play(weir, AFRESH);
        String huge = "X SELECT '" + "x".repeat(ClientSide.MAX_STATEMENT_BYTES) + "'";
        assertThat(play(weir, "X UPDATE acct SET balance = 0\n" + huge + "\nS")).contains("larger than the limit");
        assertThat(WEIR.run("SELECT balance FROM acct")).isEqualTo("balance\n100\n");
    }

    /** Sends it all at once, as a pipeline, and gives a line for each reply. */
    private static String play(RawClient client, String transcript) throws IOException {
        List<Message> messages = new ArrayList<>();
        transcript
                .lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .forEach(line -> messages.addAll(messagesOf(line)));
        long readies = transcript
                .lines()
                .filter(line -> line.startsWith("Q") || line.startsWith("F") || line.startsWith("S"))
                .count();
        return client.send(messages.toArray(Message[]::new)).receive(Backend.READY, (int) readies).stream()
                .map(reply -> reply.type() + " "
                        + StringEscapeUtils.escapeJava(new String(reply.readRest(), StandardCharsets.ISO_8859_1))
                                .replace("\\u0000", "|"))
                .collect(Collectors.joining("\n"));
    }

    private static List<Message> messagesOf(String line) {
        String rest = line.substring(1).strip();
        String name = rest.split(" ", 2)[0].replace("-", "");
        return switch (line.charAt(0)) {
            case 'Q', 'q' -> List.of(Frontend.query(rest, UTF_8));
            case 'P' -> List.of(Frontend.parse(name, rest.split(" ", 2)[1], List.of(), UTF_8));
            case 'B' -> List.of(Frontend.bind("", name, Frontend.noParameters(), Frontend.textResults()));
            case 'D' -> List.of(Frontend.describeStatement(name));
            case 'F', 'f' ->
                List.of(new Message(Frontend.FUNCTION_CALL)
                        .putInt(PI)
                        .putShort(0)
                        .putShort(0)
                        .putShort(0));
            case 'E' -> List.of(Frontend.execute(""));
            case 'C' -> List.of(Frontend.closeStatement(name));
            case 'X' ->
                Stream.of("P - " + rest, "B -", "E")
                        .flatMap(part -> messagesOf(part).stream())
                        .toList();
            case 'd' ->
                List.of(
                        new Message(Frontend.COPY_DATA).putBytes((rest + "\n").getBytes(UTF_8)),
                        new Message(Frontend.COPY_DONE));
            default -> List.of(Frontend.sync());
        };
    }
}
