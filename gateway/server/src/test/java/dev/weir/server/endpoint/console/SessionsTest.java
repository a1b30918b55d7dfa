package dev.weir.server.endpoint.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SessionsTest {
    /** Never connected to: a session connects only when it is used. */
    private static final Endpoint UNUSED =
            new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), "weir");

    private long now;
    private final Sessions sessions = new Sessions(() -> now);

    private String signIn(String role) {
        now++;
        return sessions.add(role, new Session(UNUSED, new Credentials(role, "p")));
    }

    private void assertEnded(String token) {
        assertThatThrownBy(() -> sessions.find(token)).hasMessageContaining("has ended");
    }

    @Test
    void aSessionEndsAfterAnIdleHourOrAfterTwelve() {
        String idle = signIn("a");
        String used = signIn("a");
        for (int i = 0; i < 14; i++) {
            now += Duration.ofMinutes(50).toNanos();
            sessions.endExpired();
            assertThat(sessions.find(used)).isNotNull();
        }
        assertEnded(idle);
        now += Duration.ofMinutes(50).toNanos();
        assertEnded(used);
    }

    @Test
    void whenAllPlacesAreTakenARoleDisplacesOnlyItself() {
        String other = signIn("other");
        String own = signIn("own");
        for (int i = 2; i < Sessions.MAX_SESSIONS; i++) {
            signIn("role" + i);
        }
        assertThatThrownBy(() -> signIn("new")).hasMessage("The console already has 64 sessions.");
        assertThat(sessions.find(signIn("own"))).isNotNull();
        assertEnded(own);
        assertThat(sessions.find(other)).isNotNull();
    }
}
