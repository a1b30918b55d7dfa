package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.home.Home;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FileUtils;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL programs that come with Weir, for a machine that has none. */
final class BundledPrograms {
    static final int MAJOR = 18;

    private BundledPrograms() {}

    static Programs unpackInto(Home home) throws IOException {
        Path folder = home.path().resolve("postgres-" + MAJOR + "-programs");
        if (!Files.isDirectory(folder)) {
            Path draft = folder.resolveSibling(folder.getFileName() + ".tmp");
            FileUtils.deleteDirectory(draft.toFile());
            try (TarArchiveInputStream tar =
                    new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive())))) {
                for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                    unpack(tar, entry, entry.resolveIn(draft));
                }
            }
            Files.move(draft, folder);
        }
        return new Programs(folder.resolve("bin"), MAJOR);
    }

    private static void unpack(InputStream tar, TarArchiveEntry entry, Path target) throws IOException {
        Files.createDirectories(entry.isDirectory() ? target : target.getParent());
        if (entry.isSymbolicLink()) {
            Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
        } else if (!entry.isDirectory()) {
            Files.copy(tar, target);
            Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private static InputStream archive() {
        String system = System.getProperty("os.name");
        String processor = System.getProperty("os.arch");
        InputStream archive = BundledPrograms.class.getResourceAsStream("/postgres-%s-%s.txz"
                .formatted(
                        system.startsWith("Mac") ? "darwin" : "linux",
                        processor.equals("aarch64") ? "arm_64" : processor.replace("amd64", "x86_64")));
        if (archive == null) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "PostgreSQL is not installed, and this build of Weir has none for %s on %s."
                                    .formatted(system, processor))
                    .withHint("Install PostgreSQL " + Programs.OLDEST_MAJOR + " or later, or pass --postgres URL.");
        }
        return archive;
    }
}
