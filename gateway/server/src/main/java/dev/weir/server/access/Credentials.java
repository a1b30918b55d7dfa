package dev.weir.server.access;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A role's name and password, as a client gave them. Only PostgreSQL can say whether they are right. */
public record Credentials(String role, String password) {
    private static final String BASIC = "Basic ";

    /** Reads an HTTP {@code Authorization} header; empty if there is none. */
    public static Optional<Credentials> fromHeader(@Nullable String header) {
        if (header == null) {
            return Optional.empty();
        }
        if (!header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            throw refusal();
        }
        try {
            byte[] decoded =
                    Base64.getDecoder().decode(header.substring(BASIC.length()).strip());
            String[] parts = new String(decoded, StandardCharsets.UTF_8).split(":", 2);
            return Optional.of(new Credentials(parts[0], parts.length > 1 ? parts[1] : ""));
        } catch (IllegalArgumentException e) {
            throw refusal();
        }
    }

    /** Takes the same time wherever the passwords differ. */
    public boolean matches(Credentials other) {
        return role.equals(other.role)
                && MessageDigest.isEqual(
                        other.password.getBytes(StandardCharsets.UTF_8), password.getBytes(StandardCharsets.UTF_8));
    }

    public static WeirException refusal() {
        return new WeirException(ErrorCode.NOT_AUTHENTICATED, "A PostgreSQL role's name and password are needed.")
                .withHint("Send them with HTTP Basic authentication, or as the session properties user and password.");
    }

    @Override
    public String toString() {
        return role;
    }
}
