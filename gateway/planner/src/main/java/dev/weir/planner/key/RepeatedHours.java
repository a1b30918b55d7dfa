package dev.weir.planner.key;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells the zones whose wall clock shows some times twice. */
public final class RepeatedHours {
    /** Most zones have set their clocks back at some time. One that has not since this is taken to have stopped. */
    private static final Instant SINCE = Instant.parse("2000-01-01T00:00:00Z");

    private RepeatedHours() {}

    public static boolean occurIn(ZoneId zone) {
        ZoneRules rules = zone.getRules();
        return Stream.iterate(
                        rules.nextTransition(SINCE), Objects::nonNull, last -> rules.nextTransition(last.getInstant()))
                .anyMatch(ZoneOffsetTransition::isOverlap);
    }
}
