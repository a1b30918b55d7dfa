package dev.weir.server.endpoint.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import java.net.InetAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ConsoleSessionsTest {
    private long now;
    private final ConsoleSessions sessions = new ConsoleSessions(() -> now);

    private String signIn(String role) {
        now++;
        return sessions.add(
                role, new ConsoleSession(new Login("", InetAddress.getLoopbackAddress(), new Credentials(role, "p"))));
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
        for (int i = 2; i < ConsoleSessions.MAX_SESSIONS; i++) {
            signIn("role" + i);
        }
        assertThatThrownBy(() -> signIn("new")).hasMessage("The console already has 64 sessions.");
        assertThat(sessions.find(signIn("own"))).isNotNull();
        assertEnded(own);
        assertThat(sessions.find(other)).isNotNull();
    }
}
