package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.home.Home;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of PostgreSQL's server programs. */
record Programs(Path bin, int major) {
    static final int OLDEST_MAJOR = 15;

    /** Names the one folder of programs to consider, or is {@code bundled}. */
    static final String CHOICE = "weir.postgres.programs";

    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /** The machine's newest programs, else the bundled ones; of the {@code required} major version, if there is one. */
    static Programs find(Home home, OptionalInt required) throws IOException {
        Optional<Programs> installed = installedFolders().stream()
                .flatMap(folder -> in(folder).stream())
                .filter(programs -> programs.major >= OLDEST_MAJOR && programs.major == required.orElse(programs.major))
                .max(Comparator.comparingInt(Programs::major));
        if (installed.isPresent()) {
            return installed.get();
        }
        if (required.orElse(BundledPrograms.MAJOR) != BundledPrograms.MAJOR) {
            throw new WeirException(
                            ErrorCode.WRONG_STATE,
                            "The home %s holds data of PostgreSQL %d, which is not installed."
                                    .formatted(home.path(), required.getAsInt()))
                    .withHint("Install PostgreSQL " + required.getAsInt() + ", or pass another --home.");
        }
        return BundledPrograms.unpackInto(home);
    }

    String path(String program) {
        return bin.resolve(program).toString();
    }

    private static List<Path> installedFolders() throws IOException {
        String choice = System.getProperty(CHOICE);
        if (choice != null) {
            return choice.equals("bundled") ? List.of() : List.of(Path.of(choice));
        }
        List<Path> folders = new ArrayList<>();
        for (String entry : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            folders.add(Path.of(entry));
        }
        // Debian, Red Hat and Homebrew keep the server's programs off the PATH.
        addVersions(folders, "/usr/lib/postgresql", "");
        addVersions(folders, "/usr", "pgsql-");
        addVersions(folders, "/opt/homebrew/opt", "postgresql@");
        return folders;
    }

    private static void addVersions(List<Path> folders, String parent, String prefix) throws IOException {
        if (Files.isDirectory(Path.of(parent))) {
            try (Stream<Path> children = Files.list(Path.of(parent))) {
                children.filter(child -> child.getFileName().toString().startsWith(prefix))
                        .forEach(child -> folders.add(child.resolve("bin")));
            }
        }
    }

    private static Optional<Programs> in(Path folder) {
        if (!Stream.of("postgres", "initdb", "pg_ctl").allMatch(name -> Files.isExecutable(folder.resolve(name)))) {
            return Optional.empty();
        }
        try {
            Path bin = folder.toAbsolutePath();
            Process process = new ProcessBuilder(bin.resolve("pg_ctl").toString(), "--version").start();
            Matcher version =
                    VERSION.matcher(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
            return version.find()
                    ? Optional.of(new Programs(bin, Integer.parseInt(version.group(1))))
                    : Optional.empty();
        } catch (IOException doesNotRun) {
            return Optional.empty();
        }
    }
}
