package dev.weir.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** The processes and folders that the suites share, each started when it is first needed. */
public final class Rig implements AutoCloseable {
    public static final Path CHECKOUT = Path.of(System.getProperty("weir.checkout", "."));
    public static final String HEAP = "-Xmx4g";

    private final Settings settings;
    private final Path scratch;
    private @Nullable WeirServer weir;
    private @Nullable Peer peer;
    private boolean agreed = true;

    public Rig(Settings settings) throws IOException {
        this.settings = settings;
        this.scratch = Files.createTempDirectory("weir-bench");
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
        // As root, Weir runs PostgreSQL as another user, who has to get to the home.
        if (!scratch.toFile().setExecutable(true, false)) {
            throw new IOException("Can't open up " + scratch);
        }
    }

    public Settings settings() {
        return settings;
    }

    public Path data() throws IOException {
        return Files.createDirectories(settings.data() == null ? scratch.resolve("data") : settings.data())
                .toAbsolutePath();
    }

    public Path scratch(String name) {
        return scratch.resolve(name);
    }

    public WeirServer weir() throws Exception {
        if (weir == null) {
            weir = new WeirServer(scratch("home"), HEAP, List.of());
        }
        return weir;
    }

    public Peer peer() throws IOException {
        if (peer == null) {
            peer = new Peer(scratch("peer.log"));
        }
        return peer;
    }

    /** Notes whether an answer was right, and gives the word for the table. */
    public String verdict(boolean right) {
        agreed &= right;
        return right ? "yes" : "NO";
    }

    public boolean allAnswersAgreed() {
        return agreed;
    }

    /** Leaves the machine to a suite that starts its own servers. */
    public void stopServers() throws Exception {
        if (peer != null) {
            peer.close();
            peer = null;
        }
        if (weir != null) {
            weir.close();
            weir = null;
        }
    }

    @Override
    public void close() throws Exception {
        stopServers();
        PathUtils.deleteDirectory(scratch);
    }
}
