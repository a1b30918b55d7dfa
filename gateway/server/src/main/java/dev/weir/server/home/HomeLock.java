package dev.weir.server.home;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Decides which process runs a home's server, and lets others find it. The locks are the operating system's, so they
 * end with their process, however it ends.
 */
public final class HomeLock implements AutoCloseable {
    /** How long to wait before trying a lock again. */
    public static final int RETRY_MILLIS = 50;

    private static final String ADDRESS_FILE = "server.properties";
    private static final long OWNER_BYTE = 0;
    private static final long GUEST_BYTE = 1;

    private final Home home;
    private final FileChannel file;
    private boolean owner;

    public HomeLock(Home home) throws IOException {
        this.home = home;
        file = FileChannel.open(
                home.path().resolve("lock"),
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** Tries to become the process that runs the server. */
    public boolean tryOwn() throws IOException {
        // Guests are kept out until the address that a killed server left has gone.
        try (FileLock door = file.tryLock(GUEST_BYTE, 1, false)) {
            owner = door != null && file.tryLock(OWNER_BYTE, 1, false) != null;
            if (owner) {
                Files.deleteIfExists(home.path().resolve(ADDRESS_FILE));
            }
            return owner;
        }
    }

    /** Tells guests how to connect, and the flags that the server was started with. */
    public void announce(PostgresAddress address, Map<String, String> flags) throws IOException {
        Properties properties = new Properties();
        properties.setProperty("user", address.user());
        properties.setProperty("password", address.password());
        properties.putAll(flags);
        properties.setProperty("url", address.url());
        StringWriter text = new StringWriter();
        properties.store(text, "How to reach the server that runs on this home");
        home.write(ADDRESS_FILE, text.toString());
    }

    /**
     * Becomes a guest of the running server, until closed. Empty if none is ready.
     *
     * @param flags those that are not empty must be the server's too
     */
    public Optional<PostgresAddress> tryVisit(Map<String, String> flags) throws IOException {
        FileLock visit = file.tryLock(GUEST_BYTE, 1, true);
        if (visit == null) {
            return Optional.empty();
        }
        Optional<PostgresAddress> address = hasOwner() ? announced(flags) : Optional.empty();
        if (address.isEmpty()) {
            visit.release();
        }
        return address;
    }

    /** Waits for the present guests to leave, and admits no more. */
    public void awaitGuests(BooleanSupplier giveUp) throws IOException, InterruptedException {
        while (file.tryLock(GUEST_BYTE, 1, false) == null && !giveUp.getAsBoolean()) {
            Thread.sleep(RETRY_MILLIS);
        }
    }

    private boolean hasOwner() throws IOException {
        try (FileLock probe = file.tryLock(OWNER_BYTE, 1, true)) {
            return probe == null;
        }
    }

    private Optional<PostgresAddress> announced(Map<String, String> flags) throws IOException {
        Properties saved = new Properties();
        try (Reader reader = Files.newBufferedReader(home.path().resolve(ADDRESS_FILE))) {
            saved.load(reader);
        } catch (NoSuchFileException stillStarting) {
            return Optional.empty();
        }
        flags.forEach((flag, value) -> {
            if (!value.isEmpty() && !value.equals(saved.getProperty(flag))) {
                throw new WeirException(
                                ErrorCode.IN_USE,
                                "The server on " + home.path() + " was not started with this " + flag + ".")
                        .withHint("Leave the flag out to use that server, or pass another --home.");
            }
        });
        return Optional.of(new PostgresAddress(
                saved.getProperty("url"), saved.getProperty("user"), saved.getProperty("password")));
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (owner) {
                owner = false;
                Files.deleteIfExists(home.path().resolve(ADDRESS_FILE));
            }
        }
    }
}
