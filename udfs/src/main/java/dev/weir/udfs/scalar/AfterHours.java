package dev.weir.udfs.scalar;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.ArgumentTypeStrategy;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/** {@code AFTER_HOURS(time, zone [, opens, closes])}: whether an instant is outside a weekday's working hours there. */
public final class AfterHours extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    private static final LocalTime OPENS = LocalTime.of(9, 0);
    private static final LocalTime CLOSES = LocalTime.of(18, 0);

    public @Nullable Boolean eval(@Nullable Instant time, @Nullable String zone) {
        return eval(time, zone, OPENS, CLOSES);
    }

    public @Nullable Boolean eval(
            @Nullable Instant time, @Nullable String zone, @Nullable LocalTime opens, @Nullable LocalTime closes) {
        if (time == null || zone == null || opens == null || closes == null) {
            return null;
        }
        // Counted from the opening, a night shift lies within one day: the one on which it begins.
        long opening = opens.toNanoOfDay();
        LocalDateTime shifted = LocalDateTime.ofInstant(time, zoneNamed(zone)).minusNanos(opening);
        boolean weekend = shifted.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0;
        return weekend || (!opens.equals(closes) && !shifted.toLocalTime().isBefore(closes.minusNanos(opening)));
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        ArgumentTypeStrategy time = InputTypeStrategies.explicit(DataTypes.TIMESTAMP_LTZ(3));
        ArgumentTypeStrategy zone = InputTypeStrategies.explicit(DataTypes.STRING());
        ArgumentTypeStrategy hour = InputTypeStrategies.explicit(DataTypes.TIME());
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.or(
                        InputTypeStrategies.sequence(List.of("time", "zone"), List.of(time, zone)),
                        InputTypeStrategies.sequence(
                                List.of("time", "zone", "opens", "closes"), List.of(time, zone, hour, hour))))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BOOLEAN()))
                .build();
    }

    private static ZoneId zoneNamed(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "AFTER_HOURS needs a time zone such as 'Europe/Berlin', not '" + name + "'.");
        }
    }
}
