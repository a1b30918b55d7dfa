package dev.weir.server.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Holds functions, operators, casts and interval units to PostgreSQL's answers, on edge values, as columns and as
 * constants. The files in {@code src/test/resources/sweep} list them, and the manual lists what may differ.
 *
 * <p>{@code -Dsweep=regex} picks expressions. Every combination of values is tried as columns, and
 * {@code -Dsweep.constants} of them for each expression as constants, chosen by {@code -Dsweep.seed}.
 */
class SweepTest {
    static final String NO_PLACE = " It has no place.";

    private static final Path CHECKOUT = Path.of(System.getProperty("weir.checkout"));
    private static final Path LISTS = CHECKOUT.resolve("gateway/server/src/test/resources/sweep");
    private static final String ONLY = System.getProperty("sweep", "");
    private static final int CONSTANTS = Integer.getInteger("sweep.constants", 4);
    private static final int COLUMNS_IN_A_QUERY = 120;
    private static final String ROUNDED = "Places of a decimal";
    private static final Pattern INTERNALS = Pattern.compile("java\\.|org\\.apache|Exception|Flink failed");

    private final Random random = new Random(Long.getLong("sweep.seed", 1));
    private final Map<String, List<String>> faults = new LinkedHashMap<>();
    private final Set<String> differencesSeen = new TreeSet<>();
    private final Map<Cell, Outcome> constants = new LinkedHashMap<>();
    private Evaluator evaluator;

    @BeforeEach
    void connect() throws SQLException {
        evaluator = new Evaluator(TestWeir.shared().connect());
    }

    @AfterEach
    void dropWhatItMade() throws SQLException {
        evaluator.close();
        TestWeir.shared().dropEverything();
    }

    @Test
    void expressionsDifferFromPostgresOnlyAsTheManualSays() throws Exception {
        Map<String, Domain> domains = new HashMap<>();
        lines("values.txt").stream().map(Domain::parse).forEach(domain -> domains.put(domain.name(), domain));
        List<Expression> expressions = lines("expressions.txt").stream()
                .flatMap(line -> Expression.choices(line).stream())
                .filter(Pattern.compile(ONLY).asPredicate())
                .map(line -> Expression.parse(line, domains))
                .distinct()
                .toList();
        int cells = 0;
        for (List<Expression> batch : batches(expressions)) {
            cells += checkColumns(batch);
        }
        checkConstants();
        System.out.printf(
                "%d expressions, %d cases as columns, %d as constants%n", expressions.size(), cells, constants.size());
        assertNoFaults();
        if (ONLY.isEmpty()) {
            assertThat(differencesSeen)
                    .containsExactlyInAnyOrderElementsOf(
                            table("Differences that remain").keySet());
        }
    }

    private int checkColumns(List<Expression> batch) throws SQLException {
        List<Outcome> outcomes = evaluator.asColumns(batch);
        evaluator.reasons().stream().filter(INTERNALS.asPredicate()).forEach(reason -> fault("Internals", reason));
        int next = 0;
        for (Expression expression : batch) {
            List<Cell> cells = expression.cells();
            List<Outcome> got = outcomes.subList(next, next + cells.size());
            next += cells.size();
            List<Outcome> right = evaluator.inPostgres(cells.stream()
                    .map(cell -> cell.inPostgres(expression.postgres()))
                    .toList());
            for (int i = 0; i < cells.size(); i++) {
                if (!got.get(i).matches(right.get(i)) && !isAllowed(cells.get(i), got.get(i), right.get(i))) {
                    fault(
                            expression.overColumns(),
                            cells.get(i).values() + " gives " + got.get(i) + ", not " + right.get(i));
                }
            }
            chooseConstants(cells, got);
        }
        return next;
    }

    private boolean isAllowed(Cell cell, Outcome got, Outcome right) throws SQLException {
        for (Expression.Allowance allowance : cell.expression().allowances()) {
            // In a condition, "fails" and "refused" tell whether Weir and PostgreSQL gave errors.
            String condition = "(SELECT " + cell.inPostgres(allowance.condition()) + " FROM (VALUES (" + got.failed()
                    + ", " + right.failed() + ")) o (fails, refused))";
            if (allowance.difference().equals(ROUNDED)
                    ? got.roundsLike(right)
                    : "t".equals(evaluator.inPostgres(List.of(condition)).get(0).text())) {
                differencesSeen.add(allowance.difference());
                return true;
            }
        }
        return false;
    }

    /** Each that fails takes a statement of its own, so there are fewer of those. */
    private void chooseConstants(List<Cell> cells, List<Outcome> outcomes) {
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < cells.size(); i++) {
            order.add(i);
        }
        Collections.shuffle(order, random);
        order.stream()
                .filter(i -> !outcomes.get(i).failed())
                .limit(CONSTANTS)
                .forEach(i -> constants.put(cells.get(i), outcomes.get(i)));
        order.stream()
                .filter(i -> outcomes.get(i).failed())
                .limit(Math.max(1, CONSTANTS / 8))
                .forEach(i -> constants.put(cells.get(i), outcomes.get(i)));
    }

    /** A constant must come to what the same values did as columns, or to PostgreSQL's answer. */
    private void checkConstants() throws SQLException {
        Map<Boolean, List<Cell>> byFailure = constants.keySet().stream()
                .collect(Collectors.partitioningBy(cell -> constants.get(cell).failed()));
        List<List<Cell>> queries = new ArrayList<>(batches(byFailure.get(false)));
        byFailure.get(true).forEach(cell -> queries.add(List.of(cell)));
        for (List<Cell> cells : queries) {
            List<Outcome> got =
                    evaluator.asConstants(cells.stream().map(Cell::inFlink).toList());
            for (int i = 0; i < cells.size(); i++) {
                Cell cell = cells.get(i);
                boolean right = got.get(i).matches(constants.get(cell))
                        || got.get(i)
                                .matches(evaluator
                                        .inPostgres(List.of(cell.inPostgres(
                                                cell.expression().postgres())))
                                        .get(0));
                if (!right || isUnclear(got.get(i))) {
                    fault(
                            "Constant " + cell.expression().overColumns(),
                            cell.inFlink() + " gives " + got.get(i) + ", and as columns " + constants.get(cell));
                }
            }
        }
    }

    @Test
    void theManualsDifferencesAreAsItShowsThem() throws Exception {
        for (List<String> row : table("Differences that remain").values()) {
            List<String> example = List.of(row.get(1));
            assertThat(List.of(
                            shown(evaluator.asConstants(example).get(0)),
                            shown(evaluator
                                    .inPostgres(List.of(row.get(1).replace("TIMESTAMP_LTZ", "timestamptz")))
                                    .get(0))))
                    .as(row.get(1))
                    .isEqualTo(row.subList(2, 4))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void spellingsWithTwoMeaningsAreRefused() throws Exception {
        for (String line : lines("refused.txt")) {
            for (String choice : Expression.choices(line)) {
                String[] parts = choice.split(" ==> ");
                Outcome got = evaluator.asConstants(List.of(parts[0])).get(0);
                if (!got.failed() || !got.text().contains(parts[1]) || isUnclear(got)) {
                    fault(parts[0], "gives " + got);
                }
            }
        }
        assertNoFaults();
    }

    private static boolean isUnclear(Outcome outcome) {
        return outcome.failed()
                && (outcome.text().endsWith(NO_PLACE)
                        || INTERNALS.matcher(outcome.text()).find());
    }

    private static String shown(Outcome outcome) {
        return outcome.failed() ? "An error" : outcome.text() == null ? "NULL" : outcome.text();
    }

    private void fault(String subject, String text) {
        faults.computeIfAbsent(subject, key -> new ArrayList<>()).add(text);
    }

    private void assertNoFaults() throws IOException {
        String report = faults.entrySet().stream()
                .map(fault -> fault.getKey() + " (" + fault.getValue().size() + ")\n  "
                        + String.join("\n  ", fault.getValue()))
                .collect(Collectors.joining("\n"));
        Path file = Path.of("target", "sweep-faults.txt");
        if (!faults.isEmpty()) {
            Files.writeString(file, report + "\n");
        }
        assertThat(faults.size())
                .as("Faults, listed in %s and starting:%n%.2000s", file, report)
                .isZero();
    }

    private static List<String> lines(String list) throws IOException {
        return Files.readAllLines(LISTS.resolve(list)).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }

    /** The rows under a heading of the manual, by their first cells, without backticks. */
    private static Map<String, List<String>> table(String heading) throws IOException {
        return Files.readAllLines(CHECKOUT.resolve("docs/values.md")).stream()
                .dropWhile(line -> !line.equals("## " + heading))
                .dropWhile(line -> !line.startsWith("|---"))
                .skip(1)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> List.of(line.substring(2, line.length() - 2)
                        .replace("`", "")
                        .replace("\\|", "|")
                        .split(" \\| ")))
                .collect(Collectors.toMap(row -> row.get(0), row -> row));
    }

    private static <T> List<List<T>> batches(List<T> all) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0; from < all.size(); from += COLUMNS_IN_A_QUERY) {
            batches.add(all.subList(from, Math.min(all.size(), from + COLUMNS_IN_A_QUERY)));
        }
        return batches;
    }
}
