package dev.weir.server.home;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The folder where one Weir keeps its files. Everything in it is private to its owner. */
public record Home(Path path) {
    /** Creates the folder if need be. */
    public static Home at(Path path) {
        Home home = new Home(path.toAbsolutePath().normalize());
        // Others may pass through but not look: under root, PostgreSQL runs as another user.
        home.create(home.path, "rwx--x--x");
        return home;
    }

    /** A folder in the home, created if need be. */
    public Path folder(String name) {
        return create(path.resolve(name), "rwx------");
    }

    /** Replaces a file in one step, so that a reader never sees half of it. */
    public void write(String name, String text) {
        try {
            Path draft = Files.writeString(Files.createTempFile(path, name, ".tmp"), text);
            Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    public WeirException unusable(IOException cause) {
        return new WeirException(ErrorCode.IO_ERROR, "Weir cannot use " + path + " as its home.", cause)
                .withDetail(cause.getClass().getSimpleName() + ": " + cause.getMessage())
                .withHint("Pass --home with a folder that you can write to.");
    }

    private Path create(Path folder, String permissions) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(permissions));
            }
            return folder;
        } catch (IOException e) {
            throw unusable(e);
        }
    }
}
