package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.script.ResultStyle;
import dev.weir.server.script.Script;
import dev.weir.server.script.Script.Step;
import dev.weir.server.script.ScriptError;
import dev.weir.server.script.ScriptRunner;
import dev.weir.server.sql.TextPositions;
import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs each script under {@code src/test/resources/scripts}, and checks it against the directives in its comments.
 * {@code -Dscripts=regex} picks those whose path contains a match.
 *
 * <pre>
 * -- file: rows.csv     writes ${dir}/rows.csv from the "-- | " lines below, when the script gets there
 * -- eventually         retries the next statement until it matches
 * -- > a,1              a line of the last statement's result as --csv prints it; unchecked if there are none
 * -- error: text        the last statement fails, and its message, detail or hint contains the text
 * -- notice: text       one of its notices contains the text
 * </pre>
 *
 * <p>Any other comment is prose, and starts with a capital letter or goes on from one that does. The plans of a script's
 * queries, before and after Weir's rewrite, must be those under {@code src/test/resources/recorded-plans}.
 */
class ScriptTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("weir.checkout"));
    private static final Path SCRIPTS = CHECKOUT.resolve("gateway/server/src/test/resources/scripts");

    private static final Pattern DIRECTIVE = Pattern.compile("-- (file: .+|eventually|[>|]( .*)?|(error|notice): .+)");
    private static final Pattern PROSE = Pattern.compile("-- (?![A-Za-z]+:)[A-Z].*");

    private final StringWriter out = new StringWriter();
    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path dir;

    static List<String> scripts() throws IOException {
        try (Stream<Path> files = Files.walk(SCRIPTS)) {
            return files.map(file -> SCRIPTS.relativize(file).toString())
                    .filter(name ->
                            name.endsWith(".sql") && name.matches(".*(" + System.getProperty("scripts", "") + ").*"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scripts")
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void givesWhatItsCommentsSay(String name) throws IOException, SQLException {
        String text = Files.readString(SCRIPTS.resolve(name))
                .replace("${dir}", dir.toString())
                .replace("${jdbc}", TestWeir.shared().jdbcOptions())
                .replace("${checkout}", CHECKOUT.toString());
        requireKnownDirectives(text);
        Script script = new Script(name, text);
        List<Step> steps = script.steps();
        try (var plans = new RecordedPlans();
                ScriptRunner runner =
                        new ScriptRunner(TestWeir.shared().address(), out, ResultStyle.CSV, notices::add)) {
            for (int i = 0; i < steps.size(); i++) {
                Step step = steps.get(i);
                String before = text.substring(i == 0 ? 0 : steps.get(i - 1).end(), step.start());
                String after = text.substring(
                        step.end(), i + 1 < steps.size() ? steps.get(i + 1).start() : text.length());
                writeFiles(before);
                if (directives(before, "eventually").isEmpty()) {
                    check(runner, script, step, after);
                } else {
                    Awaitility.await()
                            .pollInSameThread()
                            .pollDelay(Duration.ZERO)
                            .atMost(Duration.ofSeconds(60))
                            .untilAsserted(() -> check(runner, script, step, after));
                }
            }
            plans.compareWith(
                    SCRIPTS.resolveSibling("recorded-plans").resolve(name.replace(".sql", ".txt")),
                    plan -> plan.replace(dir.toString(), "${dir}").replace(CHECKOUT.toString(), "${checkout}"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- eror: x",
                "-- Error: x",
                "-- error x",
                "-->1",
                "-- eventualy",
                "  -- > 1",
                "-- Prose.\n-- notices: x"
            })
    void failsOnADirectiveThatItDoesNotKnow(String comment) {
        assertThatThrownBy(() -> requireKnownDirectives("SELECT 1;\n" + comment))
                .hasMessageContaining("no directive");
    }

    /** A misspelt directive would otherwise pass for prose, and check nothing. */
    private static void requireKnownDirectives(String script) {
        boolean inProse = false;
        for (String line : script.lines().toList()) {
            boolean isDirective = DIRECTIVE.matcher(line).matches();
            inProse = !isDirective && (PROSE.matcher(line).matches() || (inProse && line.matches("-- (?!\\w+:).*")));
            assertThat(isDirective || inProse || !line.strip().startsWith("--"))
                    .as("\"%s\" is no directive", line)
                    .isTrue();
        }
    }

    @AfterEach
    void dropWhatItMade() {
        TestWeir.shared().dropEverything();
    }

    private void check(ScriptRunner runner, Script script, Step step, String expectations)
            throws IOException, SQLException {
        String place = script.name() + ":"
                + TextPositions.positionOf(step.start(), script.text()).line();
        List<String> errors = directives(expectations, "error:");
        out.getBuffer().setLength(0);
        notices.clear();
        try {
            runner.run(script, step);
            assertThat(errors)
                    .as("%s succeeded, so these errors are missing", place)
                    .isEmpty();
        } catch (ScriptError e) {
            if (errors.isEmpty()) {
                throw new AssertionError(e.toString());
            }
            assertThat(e.toString().substring(e.place().length())).as(place).contains(errors);
        }
        List<String> rows = directives(expectations, ">");
        if (!rows.isEmpty()) {
            assertThat(out.toString()).as(place).isEqualTo(String.join("\n", rows) + "\n");
        }
        for (String notice : directives(expectations, "notice:")) {
            assertThat(notices).as(place).anyMatch(given -> given.contains(notice), "contains " + notice);
        }
    }

    /** Each file appears whole, since a job may be following its folder. */
    private void writeFiles(String comments) throws IOException {
        String[] sections = comments.split("(?m)^-- file: ", -1);
        for (int i = 1; i < sections.length; i++) {
            Path file =
                    dir.resolve(sections[i].lines().findFirst().orElseThrow().strip());
            Path draft = Files.writeString(
                    dir.resolve(".draft"),
                    directives(sections[i], "|").stream()
                            .map(line -> line + "\n")
                            .collect(Collectors.joining()));
            Files.createDirectories(file.getParent());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** What follows each {@code -- marker}, less one space. */
    private static List<String> directives(String comments, String marker) {
        String prefix = "-- " + marker;
        return comments.lines()
                .filter(line -> line.equals(prefix) || line.startsWith(prefix + " "))
                .map(line -> line.substring(Math.min(line.length(), prefix.length() + 1)))
                .toList();
    }
}
