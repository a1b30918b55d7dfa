package dev.weir.server.endpoint.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** A headless Chromium from the PATH, pointed at a console. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final ChromeDriver driver;
    private final String origin;

    Browser(int port, Path downloads) {
        origin = "http://127.0.0.1:" + port;
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1440,1000",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                // A zone of its own, which must not shift the times on the page.
                .withEnvironment(Map.of("TZ", "America/St_Johns"))
                .withTimeout(PATIENCE)
                .build();
        driver = new ChromeDriver(service, options);
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The console's tests need " + program + " on the PATH."))
                .toFile();
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .ignoreExceptions()
                .untilAsserted(assertion);
    }

    /** Forgets any session, and signs in by keyboard alone. */
    void signIn(String role, String password) {
        driver.get(origin + "/");
        script("sessionStorage.clear(); localStorage.clear()");
        driver.navigate().refresh();
        shows("h1", "Sign in");
        type(role, Keys.TAB, password, Keys.ENTER);
    }

    void open(String fragment) {
        driver.get(origin + "/#" + fragment);
    }

    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void typeWithControl(CharSequence key) {
        Keys control = System.getProperty("os.name").startsWith("Mac") ? Keys.COMMAND : Keys.CONTROL;
        new Actions(driver).keyDown(control).sendKeys(key).keyUp(control).perform();
    }

    /** Replaces the editor's text at once, as pasting does. */
    void write(String sql) {
        eventually(() -> driver.findElement(By.className("cm-content")).click());
        typeWithControl("a");
        driver.executeCdpCommand("Input.insertText", Map.of("text", sql));
    }

    /** Tabs to the button or link with this text, and presses Enter. */
    void press(String label) {
        eventually(() -> {
            for (int tabs = 0; tabs < 30 && !focusedText().startsWith(label); tabs++) {
                type(Keys.TAB);
            }
            assertThat(focusedText()).startsWith(label);
        });
        type(Keys.ENTER);
    }

    private String focusedText() {
        return (String) script("const e = document.activeElement; return e.matches('a, button') ? e.innerText : ''");
    }

    /** Waits until the elements have exactly these texts, with each run of white space as one space. */
    void shows(String selector, String... texts) {
        eventually(() -> assertThat(texts(selector)).as(selector).containsExactly(texts));
    }

    void showsPart(String selector, String text) {
        eventually(() -> assertThat(texts(selector))
                .as(selector)
                .anySatisfy(shown -> assertThat(shown).contains(text)));
    }

    List<String> texts(String selector) {
        List<?> texts = (List<?>) script(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.innerText ?? e.textContent)", selector);
        return texts.stream()
                .map(text -> text.toString().strip().replaceAll("\\s+", " "))
                .toList();
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    /** Uncaught errors and breaches of the content policy since the last call. Refused requests are not faults. */
    List<String> faults() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("the server responded with a status of 4"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
