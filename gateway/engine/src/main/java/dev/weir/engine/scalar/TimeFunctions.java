package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.function.ExactNumbers;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.ToLongFunction;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.BigIntType;

/** Functions of dates and times. Flink's go wrong before 1970, and on days when a zone's clocks change. */
public final class TimeFunctions {
    private static final Map<String, ToLongFunction<LocalDateTime>> FIELDS = Map.ofEntries(
            Map.entry("MILLENNIUM", time -> (time.getYear() + 999) / 1000),
            Map.entry("CENTURY", time -> (time.getYear() + 99) / 100),
            Map.entry("DECADE", time -> time.getYear() / 10),
            Map.entry("YEAR", LocalDateTime::getYear),
            Map.entry("ISOYEAR", time -> time.get(IsoFields.WEEK_BASED_YEAR)),
            Map.entry("QUARTER", time -> (time.getMonthValue() + 2) / 3),
            Map.entry("MONTH", LocalDateTime::getMonthValue),
            Map.entry("WEEK", time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)),
            Map.entry("DOY", LocalDateTime::getDayOfYear),
            Map.entry("DAY", LocalDateTime::getDayOfMonth),
            Map.entry("ISODOW", time -> time.get(ChronoField.DAY_OF_WEEK)),
            // These are what Flink's DAYOFWEEK and SECOND come to, so they have its meaning.
            Map.entry("DOW", time -> time.get(ChronoField.DAY_OF_WEEK) % 7 + 1),
            Map.entry("SECOND", LocalDateTime::getSecond),
            Map.entry("HOUR", LocalDateTime::getHour),
            Map.entry("MINUTE", LocalDateTime::getMinute));

    private static final Map<String, Integer> MONTHS =
            Map.of("MONTH", 1, "QUARTER", 3, "YEAR", 12, "DECADE", 120, "CENTURY", 1200, "MILLENNIUM", 12_000);

    private static final Map<String, ChronoUnit> FIXED_UNITS = Map.of(
            "WEEK", ChronoUnit.WEEKS,
            "DAY", ChronoUnit.DAYS,
            "HOUR", ChronoUnit.HOURS,
            "MINUTE", ChronoUnit.MINUTES,
            "SECOND", ChronoUnit.SECONDS,
            "MILLISECOND", ChronoUnit.MILLIS,
            "MICROSECOND", ChronoUnit.MICROS);

    private static final Set<String> COUNTED_FROM_ONE = Set.of("CENTURY", "MILLENNIUM");

    private TimeFunctions() {}

    public static boolean extracts(String unit) {
        return FIELDS.containsKey(unit);
    }

    public static boolean roundsTo(String unit) {
        return MONTHS.containsKey(unit) || (hasFixedLength(unit) && !unit.equals("WEEK"));
    }

    public static boolean hasFixedLength(String unit) {
        return FIXED_UNITS.containsKey(unit);
    }

    static Body extract(Call call) {
        Calendar calendar = calendarOf(call, 0);
        ToLongFunction<LocalDateTime> field = FIELDS.get(call.variant());
        if (field != null) {
            return arguments -> field.applyAsLong(calendar.read(arguments[0]));
        }
        return arguments -> {
            Instant epoch = calendar.elapsed(arguments[0]);
            return call.result() instanceof BigIntType
                    ? (Object) epoch.getEpochSecond()
                    : ExactNumbers.fit(
                            BigDecimal.valueOf(epoch.getEpochSecond()).add(BigDecimal.valueOf(epoch.getNano(), 9)),
                            call.result());
        };
    }

    /** @param up true for {@code CEIL}, and false for {@code FLOOR} */
    static Body toUnit(Call call, boolean up) {
        Calendar calendar = calendarOf(call, 0);
        ChronoUnit unit = FIXED_UNITS.get(call.variant());
        int months = MONTHS.getOrDefault(call.variant(), 0);
        int firstMonth = COUNTED_FROM_ONE.contains(call.variant()) ? 12 : 0;
        return arguments -> {
            LocalDateTime time = calendar.read(arguments[0]);
            LocalDateTime rounded = unit != null ? time.truncatedTo(unit) : floorToMonths(time, months, firstMonth);
            if (up && rounded.isBefore(time)) {
                rounded = unit != null ? rounded.plus(1, unit) : rounded.plusMonths(months);
            }
            // Less than a day is counted from the instant, so that it stays on its own pass of a repeated hour.
            return calendar.holdsInstants() && unit != null && unit.isTimeBased()
                    ? TimestampData.fromInstant(calendar.elapsed(arguments[0]).plus(Duration.between(time, rounded)))
                    : calendar.write(rounded);
        };
    }

    private static LocalDateTime floorToMonths(LocalDateTime time, int months, int firstMonth) {
        long past = Math.floorMod(time.getLong(ChronoField.PROLEPTIC_MONTH) - firstMonth, months);
        return time.toLocalDate().withDayOfMonth(1).minusMonths(past).atStartOfDay();
    }

    static Body unitsBetween(Call call) {
        Calendar from = calendarOf(call, 0);
        Calendar to = calendarOf(call, 1);
        Duration unit =
                FIXED_UNITS.getOrDefault(call.variant(), ChronoUnit.FOREVER).getDuration();
        return arguments -> ExactNumbers.fit(
                Duration.between(from.elapsed(arguments[0]), to.elapsed(arguments[1]))
                        .dividedBy(unit),
                call.result());
    }

    /** The variant is the sign. */
    static Body addMonths(Call call) {
        Calendar calendar = calendarOf(call, 0);
        long sign = call.variant().equals("-") ? -1 : 1;
        return arguments -> {
            int months = (Integer) arguments[1];
            return months == 0
                    ? arguments[0]
                    : calendar.write(calendar.read(arguments[0]).plusMonths(sign * months));
        };
    }

    static Body fromSeconds() {
        return arguments -> TimestampData.fromEpochMillis((Long) ExactNumbers.fit(
                NumberFunctions.decimal(arguments[0]).movePointRight(3).setScale(0, RoundingMode.FLOOR),
                new BigIntType()));
    }

    static Body inLiteralYears(Call call) {
        Calendar calendar = new Calendar(call.result(), ZoneOffset.UTC);
        return arguments -> {
            int year = calendar.read(arguments[0]).getYear();
            if (year < 1 || year > 9999) {
                throw new WeirException(ErrorCode.OUT_OF_RANGE, "A literal can't have the year " + year + ".");
            }
            return arguments[0];
        };
    }

    /** Checks a zone's name for {@code CONVERT_TZ}, which takes any that it doesn't know for GMT. */
    static Body knownZone() {
        return arguments -> {
            String name = arguments[0].toString();
            if (!name.equals("GMT") && TimeZone.getTimeZone(name).getID().equals("GMT")) {
                throw new WeirException(ErrorCode.INVALID_VALUE, "There is no time zone '" + name + "'.")
                        .withHint("Write a zone as 'Europe/Berlin', 'UTC' or 'GMT+08:00'.");
            }
            return arguments[0];
        };
    }

    private static Calendar calendarOf(Call call, int operand) {
        return new Calendar(call.operands().get(operand), call.zone());
    }
}
