package dev.weir.udfs.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AfterHoursTest {
    /** March 27 is a Friday, and Berlin's summer time begins that weekend. */
    @ParameterizedTest
    @CsvSource({
        "2026-03-27T07:59:59Z, 09:00, 18:00, true",
        "2026-03-27T08:00:00Z, 09:00, 18:00, false",
        "2026-03-27T16:59:59Z, 09:00, 18:00, false",
        "2026-03-27T17:00:00Z, 09:00, 18:00, true",
        "2026-03-28T12:00:00Z, 09:00, 18:00, true",
        "2026-03-30T07:00:00Z, 09:00, 18:00, false",
        "2026-03-28T02:00:00Z, 22:00, 06:00, false",
        "2026-03-30T02:00:00Z, 22:00, 06:00, true",
        "2026-03-27T02:00:00Z, 00:00, 00:00, false",
        "2026-03-28T02:00:00Z, 00:00, 00:00, true",
        ", 09:00, 18:00,"
    })
    void followsTheLocalClock(Instant time, LocalTime opens, LocalTime closes, Boolean afterHours) {
        assertThat(new AfterHours().eval(time, "Europe/Berlin", opens, closes)).isEqualTo(afterHours);
    }
}
