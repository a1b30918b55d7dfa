package dev.weir.bench.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Spells rows as CSV or as JSON. The generators make no text that either would have to escape. */
public final class Line {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final StringBuilder text = new StringBuilder();
    private final List<String> names;
    private final boolean json;
    private int column;

    public Line(Events events, String format) {
        String topLevel = events.columns().replaceAll("<.*>|\\([\\d,]+\\)", "");
        this.names = Arrays.stream(topLevel.split(","))
                .map(declared -> declared.strip().split(" ", 2)[0])
                .toList();
        this.json = format.equals("json");
    }

    public Line number(long value) {
        next().append(value);
        return this;
    }

    public Line cents(long value) {
        next().append(BigDecimal.valueOf(value, 2));
        return this;
    }

    public Line text(String value) {
        String quote = json ? "\"" : "";
        next().append(quote).append(value).append(quote);
        return this;
    }

    public Line time(long millis) {
        return text(TIME.format(Instant.ofEpochMilli(millis)));
    }

    public Line instant(long millis) {
        return text(TIME.format(Instant.ofEpochMilli(millis)) + "Z");
    }

    public Line nested(String jsonValue) {
        next().append(jsonValue);
        return this;
    }

    /** The finished row, without a line end. The next value starts another. */
    public String take() {
        String row = text.append(json ? "}" : "").toString();
        text.setLength(0);
        column = 0;
        return row;
    }

    private StringBuilder next() {
        if (json) {
            text.append(column == 0 ? "{\"" : ",\"").append(names.get(column)).append("\":");
        } else if (column > 0) {
            text.append(',');
        }
        column++;
        return text;
    }
}
