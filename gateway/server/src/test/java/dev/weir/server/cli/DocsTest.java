package dev.weir.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.script.ResultStyle;
import dev.weir.server.script.Script;
import dev.weir.server.script.ScriptError;
import dev.weir.server.script.ScriptRunner;
import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's {@code sql} blocks in one session, but for those marked {@code sql sketch}. A {@code text} block
 * right after one is what {@code weir run} must print for it, or "ERROR: " and the start of the message. A {@code csv}
 * block is what it prints with {@code --csv}. {@code -Ddocs=<substring>} picks pages.
 */
class DocsTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("weir.checkout"));
    private static final Pattern EXAMPLE = Pattern.compile(
            "^```sql\n(?<sql>.*?)^```\n(?:\\s*^```(?<style>text|csv)\n(?<printed>.*?)^```$)?",
            Pattern.MULTILINE | Pattern.DOTALL);

    static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>();
        try (Stream<Path> top = Files.list(CHECKOUT);
                Stream<Path> docs = Files.list(CHECKOUT.resolve("docs"))) {
            for (Path page : Stream.concat(top, docs).sorted().toList()) {
                String name = CHECKOUT.relativize(page).toString();
                if (name.endsWith(".md")
                        && name.contains(System.getProperty("docs", ""))
                        && EXAMPLE.matcher(Files.readString(page)).find()) {
                    pages.add(name);
                }
            }
        }
        return pages;
    }

    static List<String> examplesOf(String page) throws IOException {
        return EXAMPLE.matcher(Files.readString(CHECKOUT.resolve(page)))
                .results()
                .map(example -> example.group(1))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void examplesPrintWhatThePageShows(String page) throws IOException, SQLException {
        String text = Files.readString(CHECKOUT.resolve(page));
        StringWriter out = new StringWriter();
        try (ScriptRunner runner = new ScriptRunner(TestWeir.shared().address(), out, ResultStyle.CSV, notice -> {})) {
            for (Matcher example = EXAMPLE.matcher(text); example.find(); ) {
                long line = text.substring(0, example.start("sql")).lines().count();
                // Blank lines in front make an error name the line of the page.
                Script script = new Script(page, "\n".repeat((int) line) + example.group("sql"));
                String shown = example.group("printed");
                ResultStyle style = "csv".equals(example.group("style")) ? ResultStyle.CSV : ResultStyle.TABLE;
                StringWriter printed = new StringWriter();
                try {
                    for (Script.Step step : script.steps()) {
                        out.getBuffer().setLength(0);
                        runner.run(script, step);
                        if (!out.getBuffer().isEmpty()) {
                            style.print(new StringReader(out.toString()), printed);
                        }
                    }
                } catch (ScriptError e) {
                    assertThat(shown).as(e.toString()).startsWith("ERROR: ");
                    assertThat("ERROR: " + e.getMessage()).as(e.place()).startsWith(shown.strip());
                    continue;
                }
                if (shown != null) {
                    assertThat(printed.toString().stripTrailing())
                            .as("%s:%d", page, line)
                            .isEqualTo(shown.stripTrailing());
                }
            }
        }
    }

    @AfterEach
    void dropWhatItMade() {
        TestWeir.shared().dropEverything();
    }
}
