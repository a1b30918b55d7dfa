package dev.weir.server.cluster;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** The part of Weir's class path that workers need and that a Flink distribution lacks. */
final class ShippedJars {
    private static final Pattern JARS = Pattern.compile("(weir-engine|weir-udfs|postgresql|HikariCP|fastutil-core|xz"
            + "|jackson-(core|databind|annotations|datatype-\\w+)|commons-(text|lang3|io|compress|codec)|sketches-java|hash4j"
            + "|flink-connector-(kafka|jdbc-\\w+)|kafka-clients|zstd-jni|openlineage-java)-\\d.*\\.jar");
    /** Weir's own modules are folders of classes when it runs inside a build. */
    private static final List<String> PACKAGES = List.of("dev/weir/engine", "dev/weir/udfs");

    private ShippedJars() {}

    static List<URL> gather(Path scratch) {
        try {
            return collect(scratch);
        } catch (IOException e) {
            throw new WeirException(ErrorCode.IO_ERROR, "Weir could not gather its jars for the Flink cluster.", e)
                    .withDetail(e.getMessage());
        }
    }

    private static List<URL> collect(Path scratch) throws IOException {
        FileUtils.deleteDirectory(scratch.toFile());
        List<URL> found = new ArrayList<>();
        for (String text : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path entry = Path.of(text).toAbsolutePath();
            if (JARS.matcher(String.valueOf(entry.getFileName())).matches()) {
                found.add(entry.toUri().toURL());
            } else if (PACKAGES.stream().map(entry::resolve).anyMatch(Files::isDirectory)) {
                found.add(pack(entry, Files.createDirectories(scratch).resolve("weir-" + found.size() + ".jar")));
            }
        }
        return found;
    }

    private static URL pack(Path classes, Path jar) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"));
                Stream<Path> tree = Files.walk(classes)) {
            for (Path file : tree.filter(path -> !path.equals(classes)).toList()) {
                Files.copy(file, zip.getPath(classes.relativize(file).toString()));
            }
        }
        return jar.toUri().toURL();
    }
}
