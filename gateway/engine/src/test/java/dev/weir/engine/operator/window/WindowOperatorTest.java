package dev.weir.engine.operator.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.aggregate.AggregateSpec;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.operator.window.shape.Cumulate;
import dev.weir.engine.operator.window.shape.Hop;
import dev.weir.engine.operator.window.shape.SessionShape;
import dev.weir.engine.operator.window.shape.Tumble;
import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.engine.time.Firing;
import dev.weir.engine.time.Firing.Panes;
import dev.weir.engine.time.Watermarks;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;

class WindowOperatorTest {
    private static final long AMPLE = Long.MAX_VALUE / 4;
    private static final WindowShape TUMBLE = new Tumble(10, 0);
    private static final AggregateSpec COUNT = Scenario.builtin(Function.COUNT, false);
    private static final AggregateSpec SUM = Scenario.builtin(Function.SUM, false, 3);

    private static WindowSpec spec(WindowShape shape, Firing firing, AggregateSpec... aggregates) {
        return Scenario.spec(shape, firing, ZoneOffset.UTC, List.of(aggregates), false);
    }

    private static RowData row(String key, long time, long value) {
        return new Scenario.Event(0, key, time, value, false).row();
    }

    @Test
    void theClockClosesProcessingTimeWindowsAcrossARestart() throws Exception {
        WindowSpec spec = Scenario.spec(TUMBLE, Firing.ON_TIME, ZoneOffset.UTC, List.of(COUNT), true);
        try (WindowRig rig = new WindowRig(spec, 1, AMPLE)) {
            rig.add(row("a", 500, 0));
            rig.passTime(9);
            rig.add(row("a", -500, 0));
            rig.restart(2);
            assertThat(rig.table).isEmpty();
            rig.passTime(1);
            assertThat(rig.table).isEqualTo(Map.of(List.of("a", 0L, 10L), List.of(2L)));
            rig.add(row("a", 0, 0));
            rig.endInput();
            assertThat(rig.table).containsEntry(List.of("a", 10L, 20L), List.of(1L));
        }
    }

    @Test
    void theWatermarkNeverGoesBackAcrossARestart() throws Exception {
        try (WindowRig rig = new WindowRig(spec(TUMBLE, Firing.ON_TIME, COUNT), 1, AMPLE)) {
            rig.advance(20);
            rig.restart(2);
            rig.advance(3);
            rig.add(row("a", 5, 0));
            rig.endInput();
            assertThat(rig.table).isEmpty();
            assertThat(rig.entries(LedgerEntry.LateRow.class))
                    .singleElement()
                    .satisfies(late -> assertThat(List.of(late.eventTime(), late.watermark()))
                            .containsExactly(5L, 20L));
        }
    }

    @Test
    void onlyTheResultOfASumMustFit() throws Exception {
        try (WindowRig rig = new WindowRig(spec(TUMBLE, Firing.ON_TIME, SUM), 1, AMPLE)) {
            for (long value : new long[] {Long.MAX_VALUE, Long.MAX_VALUE, -Long.MAX_VALUE}) {
                rig.add(row("fits", 1, value));
                rig.add(row("overflows", 1, Math.abs(value)));
            }
            rig.endInput();
            assertThat(rig.table).isEqualTo(Map.of(List.of("fits", 0L, 10L), List.of(Long.MAX_VALUE)));
            assertThat(rig.entries(LedgerEntry.RejectedRow.class))
                    .singleElement()
                    .satisfies(rejected -> {
                        assertThat(rejected.raw()).contains("overflows");
                        assertThat(rejected.reason()).contains("\"total\" is out of range", "27670116110564327421");
                    });
        }
    }

    @Test
    void aRowOnWhichAnAggregateThrowsIsRejectedAndLeavesNoTrace() throws Exception {
        WindowSpec spec = spec(
                new SessionShape(10),
                Firing.ON_TIME,
                COUNT,
                TestAggregate.spec(3, 1, true),
                TestAggregate.spec(3, 10, false));
        try (WindowRig rig = new WindowRig(spec, 1, AMPLE)) {
            rig.add(row("a", 1, 4));
            rig.add(row("a", 9, -1));
            rig.add(row("a", 2, 5));
            rig.endInput();
            assertThat(rig.table).isEqualTo(Map.of(List.of("a", 1L), List.of(2L, 9L, 45L, 12L)));
            assertThat(rig.entries(LedgerEntry.RejectedRow.class))
                    .singleElement()
                    .satisfies(rejected -> assertThat(rejected.reason()).contains("no negative values"));
        }
    }

    @Test
    void emptyWindowsAreNeverVisited() throws Exception {
        long century = Duration.ofDays(36_525).toMillis();
        for (WindowShape shape : List.of(new Hop(2, 1, 0), new Cumulate(2, 1, 0))) {
            try (WindowRig rig = new WindowRig(spec(shape, Firing.ON_TIME, COUNT), 1, AMPLE)) {
                for (long time = -century; time <= century; time += century) {
                    rig.add(row("a", time, 0));
                    rig.advance(time);
                }
                rig.endInput();
                assertThat(rig.table).hasSize(6);
            }
        }
    }

    @Test
    void progressNamesTheNextClose() throws Exception {
        Firing firing = new Firing(100, 0, 0, 0, Panes.LATEST);
        try (WindowRig rig = new WindowRig(spec(new SessionShape(10), firing, COUNT), 1, AMPLE)) {
            rig.checkpoint();
            assertThat(rig.progress().nextClose()).isEqualTo(Watermarks.NONE);

            rig.add(row("a", 3, 0));
            rig.add(row("b", 40, 0));
            rig.add(row("b", 45, 0));
            rig.advance(45);
            rig.checkpoint();
            assertThat(rig.progress().nextClose()).isEqualTo(56);

            assertThat(rig.progress().stateBytes()).isPositive();
        }
    }

    @Test
    void stateOfSeveralBlocksIsRestoredWithWhatFollowedIt() throws Exception {
        AggregateSpec distinct = Scenario.builtin(Function.COUNT, true, 3);
        String key = "a key too long for a one-byte length ".repeat(10);
        try (WindowRig rig = new WindowRig(spec(TUMBLE, Firing.ON_TIME, distinct), 1, AMPLE)) {
            for (long value = 0; value < 200_000; value++) {
                rig.add(row(key, 1, value));
            }
            rig.checkpoint();
            rig.add(row(key, 1, 5));
            rig.add(row(key, 1, Long.MIN_VALUE));
            rig.restart(1);
            rig.add(row(key, 1, 199_999));
            rig.add(row(key, 1, Long.MAX_VALUE));
            rig.endInput();
            assertThat(rig.table).isEqualTo(Map.of(List.of(key, 0L, 10L), List.of(200_002L)));
        }
    }

    /** Three calendar months, one starting each month: slices of unequal length. */
    private record RollingQuarter() implements WindowGrid {
        private static long monthsAfter(long time, int months) {
            LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
            return millis(day.withDayOfMonth(1).plusMonths(months).toString());
        }

        @Override
        public long size() {
            return Duration.ofDays(92).toMillis();
        }

        @Override
        public long endAfter(long time) {
            return monthsAfter(time, 1);
        }

        @Override
        public long next(long end) {
            return monthsAfter(end, 1);
        }

        @Override
        public long previous(long end) {
            return monthsAfter(end, -1);
        }

        @Override
        public long startOf(long windowEnd) {
            return monthsAfter(windowEnd, -3);
        }

        @Override
        public long lastEndOf(long sliceEnd) {
            return monthsAfter(sliceEnd, 2);
        }

        @Override
        public boolean overlaps() {
            return true;
        }

        @Override
        public String spacing() {
            return "every month";
        }

        @Override
        public String sqlSize() {
            return "interval '3 months'";
        }

        @Override
        public String sqlStartsAt(String time) {
            return "%1$s = date_trunc('month', %1$s)".formatted(time);
        }
    }

    private static long millis(String day) {
        return LocalDate.parse(day).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    }

    @Test
    void aGridOfUnequalSlicesIsOneClass() throws Exception {
        long lateness = Duration.ofDays(40).toMillis();
        // Firing early gives each window a table of its own, in place of shared slices.
        for (long earlyEveryRows : new long[] {0, 100}) {
            Firing firing = new Firing(lateness, 0, 0, earlyEveryRows, Panes.LATEST);
            try (WindowRig rig = new WindowRig(spec(new RollingQuarter(), firing, SUM), 1, AMPLE)) {
                rig.add(row("a", millis("2024-02-01") - 1, 1));
                rig.add(row("a", millis("2024-03-01"), 10));
                rig.advance(millis("2024-03-01"));
                rig.restart(2);
                rig.add(row("a", millis("2024-02-29"), 100));
                rig.endInput();
                assertThat(rig.table)
                        .isEqualTo(Map.of(
                                List.of("a", millis("2023-11-01"), millis("2024-02-01")), List.of(1L),
                                List.of("a", millis("2023-12-01"), millis("2024-03-01")), List.of(101L),
                                List.of("a", millis("2024-01-01"), millis("2024-04-01")), List.of(111L),
                                List.of("a", millis("2024-02-01"), millis("2024-05-01")), List.of(110L),
                                List.of("a", millis("2024-03-01"), millis("2024-06-01")), List.of(10L)));
            }
        }
    }

    @Test
    void tooManyWindowsPerRowAreRefused() {
        assertThatThrownBy(() -> spec(new Hop(100_001, 1, 0), Firing.ON_TIME))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("the limit is 100,000");
        assertThatThrownBy(() -> spec(new Cumulate(2_001, 1, 0), new Firing(0, 0, 0, 5, Panes.LATEST)))
                .hasMessageContaining("the limit is 2,000 with early firing");
    }
}
