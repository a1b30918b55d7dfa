package dev.weir.server.cli;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/**
 * Makes the JVM's class-data sharing archive, which later starts load their classes from. While there is none, the
 * launcher has the JVM list the classes that it loads, and names both files in system properties.
 */
final class ClassArchive {
    /** A run that started no job has not loaded most of what the next one will need. */
    private static final String SIGN_OF_A_JOB = "org/apache/flink/streaming/runtime/tasks/StreamTask";

    private ClassArchive() {}

    /** A failure only leaves starts as slow as they were. */
    static void saveIfWanted() {
        String archive = System.getProperty("weir.archive");
        String list = System.getProperty("weir.archive.list");
        if (archive == null || list == null) {
            return;
        }
        try {
            if (Files.readString(Path.of(list)).contains(SIGN_OF_A_JOB)) {
                Terminal.progress(Terminal.isWatched() ? "Preparing faster starts, this once" : "");
                save(Path.of(list), Path.of(archive));
                Terminal.progress("");
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ClassArchive.class).warn("The class archive was not saved", e);
        }
    }

    static void discardListAtExit() {
        String list = System.getProperty("weir.archive.list");
        if (list != null) {
            new File(list).deleteOnExit();
        }
    }

    /** Covers only the libraries, which lead the class path, so that it outlasts changes to Weir's own code. */
    private static void save(Path list, Path archive) throws IOException {
        String[] jars = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        String libraries = Arrays.stream(jars)
                .takeWhile(jar -> Path.of(jar).startsWith(Path.of(jars[0]).getParent()))
                .collect(Collectors.joining(File.pathSeparator));
        Path draft = Path.of(list + ".jsa");
        Path chosen = Path.of(list + ".chosen");
        chosen.toFile().deleteOnExit();
        try (Stream<String> lines = Files.lines(list)) {
            Files.write(chosen, lines.filter(ClassArchive::isSafeToArchive).toList());
        }
        Process dump = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xshare:dump",
                        "-Xmx" + Runtime.getRuntime().maxMemory(),
                        "-XX:SharedClassListFile=" + chosen,
                        "-XX:SharedArchiveFile=" + draft,
                        "-cp",
                        libraries)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD)
                .start();
        if (dump.onExit().join().exitValue() != 0) {
            // An empty archive is ignored, and keeps every later run from trying again.
            Files.deleteIfExists(draft);
            Files.createFile(draft);
        }
        Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * While a profiler or agent runs, Java 17 looks for an archived class's file, and crashes if there is none in the
     * plain place: so for classes that it generates, and for the versioned ones of a multi-release jar.
     */
    private static boolean isSafeToArchive(String line) {
        if (line.startsWith("@lambda-form-invoker")) {
            return !line.contains("[SPECIES_RESOLVE]");
        }
        String name = StringUtils.substringBefore(line.replace("@lambda-proxy ", ""), ' ');
        URL file = ClassLoader.getSystemResource(name + ".class");
        return file != null && !file.getPath().contains("!/META-INF/versions/");
    }
}
