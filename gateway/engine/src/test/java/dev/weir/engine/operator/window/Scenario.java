package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.AggregateSpec;
import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.operator.window.WindowSpec.Property;
import dev.weir.engine.operator.window.shape.Cumulate;
import dev.weir.engine.operator.window.shape.Hop;
import dev.weir.engine.operator.window.shape.SessionShape;
import dev.weir.engine.operator.window.shape.Tumble;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.engine.state.KeyColumns;
import dev.weir.engine.time.Firing;
import dev.weir.engine.time.Firing.Panes;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarCharType;

/** A random query and its input. */
record Scenario(long seed, WindowShape shape, Firing firing, ZoneId zone, long delay, List<Event> events) {
    /** @param tick whether the early-firing clock strikes after this row */
    record Event(long id, String key, long time, Long value, boolean tick) {
        RowData row() {
            return GenericRowData.of(id, StringData.fromString(key), TimestampData.fromEpochMillis(time), value);
        }
    }

    static final long TICK_MILLIS = 1000;
    static final LogicalType NUMBER = new BigIntType();
    static final RowType INPUT = RowType.of(
            new LogicalType[] {NUMBER, VarCharType.STRING_TYPE, new TimestampType(3), NUMBER},
            new String[] {"id", "k", "ts", "v"});

    private static final int ID = 0;
    private static final int VALUE = 3;

    /** Each begins a little before something happens to its zone's clock. */
    private static final String[][] SETTINGS = {
        {"UTC", "2026-03-02T00:00:00Z"},
        {"UTC", "1969-12-31T22:00:00Z"},
        {"Asia/Kolkata", "2026-03-02T17:00:00Z"},
        {"Europe/Berlin", "2024-03-30T23:00:00Z"},
        {"Europe/Berlin", "2024-10-26T23:00:00Z"},
        {"Australia/Lord_Howe", "2024-04-06T13:00:00Z"},
        {"America/Sao_Paulo", "2018-02-18T00:00:00Z"},
    };

    static Scenario random(long seed, int rows) {
        Random random = new Random(new Random(seed).nextLong());
        String[] setting = SETTINGS[random.nextInt(SETTINGS.length)];
        long unit = random.nextInt(4) == 0 ? 1 : 300_000;
        long step = unit * (1 + random.nextInt(6));
        long size = step * (1 + random.nextInt(6));
        long offset = random.nextBoolean() ? 0 : unit * (random.nextInt(21) - 10);
        WindowShape shape = switch ((int) (seed % 4)) {
            case 0 -> new Tumble(size, offset);
            case 1 -> new Hop(size, step, offset);
            case 2 -> new Cumulate(size, step, offset);
            default -> new SessionShape(step);
        };
        Firing firing = randomFiring(random, unit, shape);
        int disorder = 1 + random.nextInt(30);
        int keys = random.nextInt(5) == 0 ? 400 : 1 + random.nextInt(4);
        int pace = 1 + random.nextInt(6);
        List<Event> events = new ArrayList<>();
        long now = Instant.parse(setting[1]).toEpochMilli();
        for (int id = 0; id < rows; id++) {
            now += random.nextInt(pace) == 0 ? unit * random.nextInt(random.nextInt(25) == 0 ? 60 : 4) : 0;
            long time = now - (random.nextInt(3) == 0 ? unit * random.nextInt(disorder) : 0) - random.nextInt(8) / 7;
            int key = random.nextInt(keys);
            events.add(new Event(
                    id,
                    key == 3 ? null : (key % 2 == 0 ? "k" : "a rather longer key ") + key,
                    time,
                    random.nextInt(8) == 0 ? null : (long) random.nextInt(12) - 4,
                    firing.earlyEveryMillis() > 0 && random.nextInt(6) == 0));
        }
        return new Scenario(seed, shape, firing, ZoneId.of(setting[0]), unit * random.nextInt(4), events);
    }

    private static Firing randomFiring(Random random, long unit, WindowShape shape) {
        long lateness = random.nextInt(3) == 0 ? 0 : unit * random.nextInt(20);
        Panes panes = shape.merges() ? Panes.LATEST : Panes.values()[random.nextInt(3)];
        return switch (random.nextInt(8)) {
            case 0 -> new Firing(lateness, 0, TICK_MILLIS, 0, panes);
            case 1 -> new Firing(lateness, 0, 0, 1 + random.nextInt(3), panes);
            case 2 -> new Firing(lateness, 0, 0, 0, panes);
            case 3, 4 -> new Firing(lateness, lateness, 0, 0, Panes.LATEST);
            default -> new Firing(lateness, 0, 0, 0, Panes.LATEST);
        };
    }

    /** One aggregate for each way of holding a value; {@link ReferenceWindows#aggregate} must agree. */
    static List<AggregateSpec> aggregates() {
        return List.of(
                builtin(Function.COUNT, false),
                builtin(Function.SUM, false, VALUE),
                builtin(Function.MIN, false, VALUE),
                builtin(Function.COUNT, true, VALUE),
                builtin(Function.SUM, true, VALUE),
                builtin(Function.LAST_VALUE, false, ID),
                TestAggregate.spec(ID, 1, true),
                TestAggregate.spec(ID, 31, false));
    }

    static AggregateSpec builtin(Function function, boolean distinct, Integer... arguments) {
        return new Builtin("total", AggregateSpec.NO_FILTER, NUMBER, function, List.of(arguments), distinct);
    }

    WindowSpec spec() {
        return spec(shape, firing, zone, aggregates(), false);
    }

    static WindowSpec spec(
            WindowShape shape, Firing firing, ZoneId zone, List<AggregateSpec> aggregates, boolean byClock) {
        return new WindowSpec(
                new KeyColumns(INPUT, List.of(1)),
                shape,
                new WindowSpec.Time(byClock ? WindowSpec.NO_COLUMN : 2, zone, byClock),
                firing,
                aggregates,
                List.of(shape.merges() ? Property.START_INSTANT : Property.START, Property.END, Property.EVENT_TIME),
                new WindowSpec.Accounting(false, true, true));
    }

    @Override
    public String toString() {
        return "seed " + seed + ": " + shape + ", " + firing + ", " + zone + ", delay " + delay;
    }
}
