package dev.weir.engine.scalar;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Turns the values of a date or time type into what a wall clock shows, and back. */
final class Calendar {
    private final LogicalType type;
    private final LogicalTypeRoot root;
    private final ZoneId zone;
    private final ZoneRules rules;
    private final int smallestNanos;

    Calendar(LogicalType type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
        root = type.getTypeRoot();
        rules = zone.getRules();
        smallestNanos =
                type.is(LogicalTypeFamily.TIMESTAMP) ? (int) Math.pow(10, 9 - LogicalTypeChecks.getPrecision(type)) : 1;
    }

    LogicalType type() {
        return type;
    }

    boolean holdsInstants() {
        return root == LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
    }

    LocalDateTime read(Object value) {
        if (value instanceof TimestampData timestamp) {
            Instant instant = timestamp.toInstant();
            return LocalDateTime.ofEpochSecond(
                    instant.getEpochSecond(),
                    instant.getNano(),
                    holdsInstants() ? rules.getOffset(instant) : ZoneOffset.UTC);
        }
        int number = (Integer) value;
        return root == LogicalTypeRoot.DATE
                ? LocalDate.ofEpochDay(number).atStartOfDay()
                : LocalDate.EPOCH.atTime(LocalTime.ofNanoOfDay(number * 1_000_000L));
    }

    /** Digits that the type lacks are cut off. An hour that repeats is taken on its second pass, as in PostgreSQL. */
    Object write(LocalDateTime time) {
        if (root == LogicalTypeRoot.DATE) {
            return (int) time.toLocalDate().toEpochDay();
        }
        if (root == LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE) {
            return (int) (time.toLocalTime().toNanoOfDay() / 1_000_000);
        }
        LocalDateTime cut = time.minusNanos(time.getNano() % smallestNanos);
        return holdsInstants()
                ? TimestampData.fromInstant(
                        cut.atZone(zone).withLaterOffsetAtOverlap().toInstant())
                : TimestampData.fromLocalDateTime(cut);
    }

    /** Since 1970, or since midnight for a time of day, or an interval's length. */
    Instant elapsed(Object value) {
        if (value instanceof Long millis) {
            return Instant.ofEpochMilli(millis);
        }
        return value instanceof TimestampData timestamp
                ? timestamp.toInstant()
                : read(value).toInstant(ZoneOffset.UTC);
    }
}
