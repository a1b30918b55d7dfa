package dev.weir.server.oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Three streams of random rows, {@code a}, {@code b} and {@code c}, with a plain copy of each, and a table to look up.
 * Rows arrive out of order by no more than the delay and the lateness allow, but for the stragglers of {@code a} and
 * {@code b}, which are a day behind and so miss every window.
 */
final class Dataset {
    enum Mode {
        FILE,
        REPLAY,
        LIVE
    }

    /** @param zone null for times with no zone */
    private record Period(String start, @Nullable String zone, boolean clockJumps) {}

    private record Row(
            int id,
            @Nullable String k,
            @Nullable String g,
            @Nullable Integer v,
            Instant time) {}

    private static final List<String> STREAMS = List.of("a", "b", "c");
    private static final int ROWS = 36;
    private static final int MINUTES = 150;
    private static final int FIRST_STRAGGLER = 1000;

    final Mode mode;
    final boolean hasDistinctTimes;
    final boolean hasStragglers;
    final int latenessMinutes;

    private final Dice dice;
    private final Period period;
    private final boolean hasFloatingKeys;
    private final int delayMinutes;
    private final Map<String, List<Row>> arrivals = new TreeMap<>();

    Dataset(Mode mode, long seed) {
        this.mode = mode;
        dice = new Dice(seed);
        period = dice.pick(
                new Period("2026-03-02T08:00:00Z", null, false),
                new Period("1969-12-31T22:40:00Z", null, false),
                new Period("1969-12-31T22:40:00Z", "UTC", false),
                new Period("1931-05-04T23:00:00Z", null, false),
                new Period("2026-03-02T17:10:00Z", "Asia/Kathmandu", false),
                new Period("2026-07-01T03:00:00Z", "America/New_York", false),
                new Period("2026-03-08T06:45:00Z", "America/Chicago", true),
                new Period("2025-11-02T05:45:00Z", "America/Chicago", true));
        hasDistinctTimes = dice.oneIn(2);
        hasFloatingKeys = dice.oneIn(3);
        hasStragglers = mode != Mode.FILE && !dice.oneIn(3);
        delayMinutes = dice.pick(0, 3, 10);
        latenessMinutes = mode == Mode.FILE ? 0 : dice.pick(0, 0, 12);
        Iterator<Integer> minutes =
                dice.shuffled(IntStream.range(0, MINUTES).boxed().toList()).iterator();
        for (int stream = 0; stream < STREAMS.size(); stream++) {
            List<Row> rows = new ArrayList<>();
            for (int i = 1; i <= ROWS; i++) {
                rows.add(row(100 * stream + i, hasDistinctTimes ? minutes.next() : dice.below(MINUTES)));
            }
            rows = inOrderOfArrival(rows);
            for (int i = 0; hasStragglers && stream < 2 && i < 3; i++) {
                int number = 3 * stream + i;
                rows.add(ROWS - dice.below(ROWS / 4), row(FIRST_STRAGGLER + number, 2 * number - 24 * 60));
            }
            arrivals.put(STREAMS.get(stream), rows);
        }
    }

    private Row row(int id, int minute) {
        Instant time = Instant.parse(period.start()).plusSeconds(60L * minute);
        // Sessions with equal bounds in both passes of an hour are two in Weir, and can only be one group in
        // PostgreSQL.
        boolean secondPass = period.clockJumps() && minute >= 75;
        return new Row(
                id,
                dice.pick("x", "x", "y", "y", "z", null),
                hasFloatingKeys ? dice.pick("0.0", "-0.0", "1.5", "NaN", null) : dice.pick("0", "0", "1", "2", null),
                dice.oneIn(7) ? null : dice.below(14) - 3,
                time.plusSeconds(secondPass ? 1 : 0));
    }

    private List<Row> inOrderOfArrival(List<Row> rows) {
        if (mode == Mode.FILE) {
            return rows;
        }
        Map<Row, Instant> arrival = new HashMap<>();
        rows.forEach(row ->
                arrival.put(row, row.time().plusSeconds(60L * dice.below(delayMinutes + latenessMinutes + 1))));
        return new ArrayList<>(
                rows.stream().sorted(Comparator.comparing(arrival::get)).toList());
    }

    static boolean isStraggler(long id) {
        return id >= FIRST_STRAGGLER;
    }

    boolean clockJumps() {
        return period.clockJumps();
    }

    /** For PostgreSQL: an event time on the wall clock. */
    String wall(String time) {
        return period.zone() == null ? time : "((" + time + ") AT TIME ZONE '" + period.zone() + "')";
    }

    /** For PostgreSQL: a time on the wall clock as an event time. */
    String eventTime(String wall) {
        return wall(wall);
    }

    String setZone() {
        return "SET 'table.local-time-zone' = '" + Objects.requireNonNullElse(period.zone(), "UTC") + "'";
    }

    /** A time that closes every window. */
    String longAfter() {
        return LocalDate.ofInstant(Instant.parse(period.start()), ZoneOffset.UTC)
                        .plusDays(4) + " 00:00:00";
    }

    /** The statements that make everything. Live streams are left empty. */
    List<String> declare(Path folder) throws IOException {
        List<String> statements = new ArrayList<>(List.of(
                "CREATE TABLE dim (k text, n integer, w integer)",
                "INSERT INTO dim VALUES ('x', 1, 5), ('x', 2, NULL), ('y', 3, 0), (NULL, 4, 7)"));
        for (String stream : STREAMS) {
            String options = "'scan.watermark.idle-timeout' = '0'";
            if (mode != Mode.LIVE) {
                Path file = Files.write(
                        folder.resolve(stream + ".json"),
                        arrivals.get(stream).stream().map(this::line).toList());
                options = "'connector' = 'filesystem', 'path' = '%s', 'format' = 'json', 'source.replay' = '%s'"
                        .formatted(file, mode == Mode.REPLAY);
            }
            statements.add("""
                    CREATE TABLE %s (id BIGINT, k STRING, g %s, v INT, ts %s(3),
                      WATERMARK FOR ts AS ts - INTERVAL '%d' MINUTE) WITH (%s)""".formatted(
                            stream,
                            hasFloatingKeys ? "DOUBLE" : "INT",
                            period.zone() == null ? "TIMESTAMP" : "TIMESTAMP_LTZ",
                            delayMinutes,
                            options));
            statements.add("CREATE TABLE plain_%s (id bigint, k text, g %s, v integer, ts %s)"
                    .formatted(
                            stream,
                            hasFloatingKeys ? "float8" : "integer",
                            period.zone() == null ? "timestamp" : "timestamptz"));
            statements.add(insert("plain_" + stream, arrivals.get(stream)));
        }
        return statements;
    }

    /** Writes one half of the rows to the live streams. The stragglers are in the second. */
    List<String> arrive(int half) {
        return STREAMS.stream()
                .map(stream -> {
                    List<Row> rows = arrivals.get(stream);
                    return insert(stream, half == 0 ? rows.subList(0, ROWS / 2) : rows.subList(ROWS / 2, rows.size()));
                })
                .toList();
    }

    private String insert(String table, List<Row> rows) {
        return rows.stream()
                .map(row -> fields(row)
                        .map(field -> field == null ? "NULL" : "'" + field + "'")
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", ""));
    }

    private String line(Row row) {
        Object[] values = fields(row)
                .map(field -> field == null ? "null" : "\"" + field + "\"")
                .toArray();
        return "{\"id\":%s,\"k\":%s,\"g\":%s,\"v\":%s,\"ts\":%s}".formatted(values);
    }

    private Stream<Object> fields(Row row) {
        String time = row.time().toString();
        return Stream.of(row.id(), row.k(), row.g(), row.v(), period.zone() == null ? time.replace("Z", "") : time);
    }

    @Override
    public String toString() {
        return "%s, %s, delay %d, lateness %d".formatted(mode, period, delayMinutes, latenessMinutes);
    }
}
