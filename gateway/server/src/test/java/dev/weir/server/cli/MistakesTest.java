package dev.weir.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.planner.statement.SqlTokens;
import dev.weir.server.sql.Splitter;
import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Spoils each of the manual's queries and declarations, one token at a time. Every error must have a place and a plain
 * sentence. This tries a seeded sample; {@code -Dmistakes=1} tries them all, and {@code -Dmistakes=0.5} half.
 */
class MistakesTest {
    private static final double SHARE = Double.parseDouble(System.getProperty("mistakes", "0.1"));
    private static final Pattern QUERY =
            Pattern.compile("(?is)SELECT\\b.*|WITH\\b.*|CREATE MATERIALIZED TABLE.*|INSERT INTO .*\\bSELECT\\b.*");
    private static final Pattern DECLARATION = Pattern.compile("(?is)CREATE (TABLE|VIEW) (\\w+).*");
    private static final Pattern SENTENCE = Pattern.compile("[^a-z\\s].*[.?]");
    private static final Pattern INTERNALS = Pattern.compile(
            "\\b(java|scala|org)\\.\\w|Exception|\\b(Rex|Rel|Sql|Logical|Stream|Flink|Record)[A-Z]\\w+|\\$\\w|\\w\\$"
                    + "|<[A-Z_]+>|2147483647|\\*(ROWTIME|PROCTIME)\\*|From line|[Tt]imecol|\\bbug\\b|\\bnull\\b|\\bTVF\\b"
                    + "|\\b[Oo]perand|_UTF-16|Calcite|time attribute|^Flink failed");

    private final Random random = new Random(Long.getLong("seed", 1));
    private final List<String> faults = new ArrayList<>();
    private int tried;
    private int refused;

    static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>(DocsTest.pages());
        pages.add("gateway/server/src/test/resources/query-shapes.md");
        return pages;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void everyErrorHasAPlaceAndAPlainSentence(String page) throws IOException, SQLException {
        try (Connection connection = TestWeir.shared().connect();
                Statement session = connection.createStatement()) {
            session.setEscapeProcessing(false);
            for (String example : DocsTest.examplesOf(page)) {
                for (Splitter.Statement statement : Splitter.split(example)) {
                    spoilAndRun(session, statement.sql());
                }
            }
        }
        System.out.printf("%s: %d mistakes, %d refused by Weir, %d badly%n", page, tried, refused, faults.size());
        faults.forEach(System.out::println);
        assertThat(faults.size()).as(() -> faults.get(0)).isZero();
    }

    @AfterEach
    void dropWhatItMade() {
        TestWeir.shared().dropEverything();
    }

    private void spoilAndRun(Statement session, String sql) throws SQLException {
        Matcher declaration = DECLARATION.matcher(sql);
        for (String spoiled : QUERY.matcher(sql).matches() || declaration.matches() ? spoil(sql) : List.<String>of()) {
            if (random.nextDouble() >= SHARE) {
                continue;
            }
            tried++;
            try {
                session.execute(declaration.matches() ? spoiled : "EXPLAIN " + spoiled);
                if (declaration.matches()) {
                    session.execute("DROP " + declaration.group(1) + " IF EXISTS " + declaration.group(2));
                }
            } catch (PSQLException e) {
                judge(spoiled, e.getServerErrorMessage());
            }
        }
        // Only what later examples name is needed. Whether the examples work is for DocsTest.
        if (sql.matches("(?is)(CREATE|SET|DROP)\\b.*")) {
            try {
                session.execute(sql);
            } catch (PSQLException shownInTheManual) {
                judge(sql, shownInTheManual.getServerErrorMessage());
            }
        }
    }

    /** PostgreSQL's own errors name the routine that raised them, and the driver's come from no server. */
    private void judge(String sql, ServerErrorMessage error) {
        if (error == null || error.getRoutine() != null) {
            return;
        }
        refused++;
        String all = error.getMessage() + " | " + error.getDetail() + " | " + error.getHint();
        String text = all.replace(" | null", "");
        boolean plain = SENTENCE.matcher(error.getMessage()).matches()
                || sql.contains(error.getMessage().split(" ")[0]);
        if (error.getPosition() == 0
                || !plain
                || INTERNALS.matcher(text).find()
                || error.getSQLState().startsWith("XX")) {
            faults.add(("at " + error.getPosition() + ": " + text + " <= " + sql).replaceAll("\\s+", " "));
        }
    }

    private static Set<String> spoil(String sql) {
        List<String> words = new ArrayList<>();
        new SqlTokens(sql).words().forEach(word -> words.add(word.text()));
        List<String> names = words.stream()
                .filter(word -> word.matches("[a-z_]+"))
                .distinct()
                .toList();
        Set<String> spoiled = new LinkedHashSet<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            List<String> others = new ArrayList<>(List.of("", word + " " + word));
            if (word.matches("\\w+")) {
                others.addAll(List.of(word + "x", "'" + word + "'", "0", "NULL"));
            }
            if (names.contains(word)) {
                others.addAll(List.of("*", names.get(i % names.size()), names.get((i * 7 + 3) % names.size())));
            } else if (word.matches("'.*'")) {
                others.addAll(List.of("''", "'0'", "'-1'", "'7'", "'x'", "1"));
            } else if (word.matches("[\\d.]+")) {
                others.addAll(List.of("-1", "1.5", "99999999999"));
            } else if (word.matches("SECOND|MINUTE|HOUR|DAY")) {
                others.addAll(List.of("SECOND", "DAY", "YEAR"));
            } else if (word.matches("TUMBLE|HOP|CUMULATE|SESSION|COUNT_TUMBLE|DEDUPLICATE")) {
                others.addAll(List.of("TUMBLE", "HOP", "SESSION", "COUNT_HOP", "DISORDER"));
            }
            for (String other : others) {
                List<String> changed = new ArrayList<>(words);
                changed.set(i, other);
                spoiled.add(String.join(" ", changed));
            }
            List<String> swapped = new ArrayList<>(words);
            Collections.swap(swapped, i, Math.min(i + 1, words.size() - 1));
            spoiled.add(String.join(" ", swapped));
        }
        return spoiled;
    }
}
