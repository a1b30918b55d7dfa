package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.List;

/** The user that PostgreSQL's programs run as: Weir's own, unless that is root, which PostgreSQL refuses. */
record ServerAccount(List<String> prefix) {
    /** Ways to reach a home behind a folder that only root may enter, the least powerful first. */
    private static final List<String> CAPABILITIES = List.of("", "+dac_read_search", "+dac_override");

    private static final String NO_GROUP = "65534";

    /** Hands {@code folder} to the account, if it is still root's. */
    static ServerAccount owning(Path folder) throws IOException {
        if (!System.getProperty("user.name").equals("root")) {
            return new ServerAccount(List.of());
        }
        if (Files.getAttribute(folder, "unix:uid").equals(0)) {
            Files.setOwner(folder, unprivilegedUser(folder));
        }
        for (String capability : CAPABILITIES) {
            List<String> prefix = new ArrayList<>(List.of(
                    "setpriv",
                    "--reuid=" + Files.getAttribute(folder, "unix:uid"),
                    "--regid=" + NO_GROUP,
                    "--clear-groups"));
            if (!capability.isEmpty()) {
                prefix.addAll(List.of(
                        "--inh-caps=" + capability, "--ambient-caps=" + capability, "--securebits=+no_setuid_fixup"));
            }
            ServerAccount account = new ServerAccount(prefix);
            if (account.reaches(folder)) {
                return account;
            }
        }
        throw new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        "PostgreSQL does not run as root, and setpriv could not start it as another user.")
                .withHint("Run Weir as an ordinary user, or pass --postgres URL.");
    }

    /** The machine's own PostgreSQL settings, such as {@code PGPORT}, do not reach the command. */
    ProcessBuilder command(String... words) {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of(words));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(Path.of("/").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG") || name.startsWith("WEIR_"));
        builder.environment().put("LC_ALL", "C");
        return builder.redirectErrorStream(true);
    }

    private boolean reaches(Path folder) {
        try {
            Process listing = command("ls", folder.toString())
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            return listing.onExit().join().exitValue() == 0;
        } catch (IOException noSetpriv) {
            return false;
        }
    }

    private static UserPrincipal unprivilegedUser(Path folder) throws IOException {
        var users = folder.getFileSystem().getUserPrincipalLookupService();
        try {
            return users.lookupPrincipalByName("postgres");
        } catch (UserPrincipalNotFoundException notInstalled) {
            return users.lookupPrincipalByName("nobody");
        }
    }
}
