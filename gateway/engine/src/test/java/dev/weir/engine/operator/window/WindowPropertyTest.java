package dev.weir.engine.operator.window;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.operator.window.Scenario.Event;
import dev.weir.engine.time.Watermarks;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random queries and inputs against {@link ReferenceWindows}. {@code -Dwindow.rounds=N} tries N times as many. */
class WindowPropertyTest {
    private static final int ROUNDS = Integer.getInteger("window.rounds", 1);
    private static final long AMPLE = Long.MAX_VALUE / 4;
    private static final ObjectMapper JSON = new ObjectMapper();

    /** How a run is disturbed: the odds of a checkpoint after each row, and of a checkpoint being restored. */
    private record Conditions(int rows, double checkpoints, double restores, int maxParallelism, long memory) {}

    @Test
    void straightThrough() {
        check(0, 600, new Conditions(150, 0.02, 0, 1, AMPLE));
    }

    @Test
    void restoredAfterEachRow() {
        check(1, 24, new Conditions(40, 1, 1, 1, AMPLE));
    }

    @Test
    void rescaled() {
        check(2, 48, new Conditions(150, 0.15, 0.15, 3, AMPLE));
    }

    @Test
    void withNoMemory() {
        check(3, 120, new Conditions(150, 0.1, 0.1, 1, 1));
    }

    @Test
    void withLittleMemory() {
        check(4, 120, new Conditions(200, 0.05, 0.1, 2, 40_000));
    }

    private static void check(long series, int scenarios, Conditions conditions) {
        for (int i = 0; i < scenarios * ROUNDS; i++) {
            Scenario scenario = Scenario.random(series * 1_000_000 + i, conditions.rows);
            try {
                run(scenario, conditions);
            } catch (Exception | AssertionError e) {
                throw new AssertionError(scenario.toString(), e);
            }
        }
    }

    private static void run(Scenario scenario, Conditions conditions) throws Exception {
        Random random = new Random(scenario.seed());
        ReferenceWindows expected = new ReferenceWindows(scenario);
        try (WindowRig rig = new WindowRig(scenario.spec(), 1, conditions.memory)) {
            long highest = Watermarks.NONE;
            for (Event event : scenario.events()) {
                rig.add(event.row());
                expected.add(event);
                highest = Math.max(highest, event.time());
                rig.advance(highest - scenario.delay());
                expected.advance(highest - scenario.delay());
                if (event.tick()) {
                    rig.passTime(Scenario.TICK_MILLIS);
                    expected.tick();
                }
                if (random.nextDouble() < conditions.checkpoints) {
                    if (random.nextDouble() < conditions.restores) {
                        rig.restart(1 + random.nextInt(conditions.maxParallelism));
                    } else {
                        rig.checkpoint();
                    }
                    expected.flush();
                    compare(rig, expected, !dependsOnFlushes(scenario, conditions));
                }
            }
            // Half of the runs end by a watermark alone, which must clear the state just as well.
            long last = random.nextBoolean() ? Watermarks.END : highest + 100_000_000;
            rig.advance(last);
            rig.checkpoint();
            expected.advance(last);
            expected.flush();
            compare(rig, expected, true);
            assertThat(rig.table).isNotEmpty();
            assertThat(rig.storedEntries()).as("stored entries").isZero();
            assertThat(rig.progress().stateBytes()).as("state bytes").isZero();
        }
    }

    /** Eviction writes corrections early, which restarts the count to an open session's next early firing. */
    private static boolean dependsOnFlushes(Scenario scenario, Conditions conditions) {
        return conditions.memory != AMPLE && scenario.shape().merges();
    }

    private static void compare(WindowRig rig, ReferenceWindows expected, boolean tables) throws Exception {
        if (tables && !rig.table.equals(expected.table)) {
            assertThat(rig.table).containsExactlyInAnyOrderEntriesOf(expected.table);
        }
        Map<Long, Long> tooLate = new HashMap<>();
        for (LedgerEntry.LateRow row : rig.entries(LedgerEntry.LateRow.class)) {
            Long earlier = tooLate.put(JSON.readTree(row.json()).get("id").asLong(), row.watermark());
            assertThat(earlier).as("an earlier report of %s", row).isNull();
        }
        assertThat(tooLate).isEqualTo(expected.tooLate);
        assertThat(rig.entries(LedgerEntry.Corrections.class).stream()
                        .mapToLong(LedgerEntry.Corrections::rows)
                        .sum())
                .as("corrections")
                .isEqualTo(expected.corrections);
    }
}
