package dev.weir.engine.format.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.text.Decoding.Row;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** What must hold for any bytes. The first picks the reader, and the second a place to cut. */
public final class ReaderFuzzTarget {
    static final List<Decoding> READERS = List.of(
            Decoding.csv("n INT, s STRING, d DECIMAL(9,2), f DOUBLE, a ARRAY<BOOLEAN>"),
            Decoding.csv("n BIGINT, s STRING, w DECIMAL(30,4)")
                    .with("field-delimiter", "§")
                    .with("escape-character", "\\")
                    .with("decimal-separator", ",")
                    .with("allow-comments", "true"),
            Decoding.json("n INT, s STRING, r ROW<a ARRAY<FLOAT>, m MAP<STRING, BYTES>>"),
            Decoding.csv("i TIMESTAMP_LTZ(9), t TIMESTAMP(3), d DATE, c TIME(3)")
                    .in("Europe/Berlin"),
            Decoding.csv("t TIMESTAMP(6)").with("epoch-unit", "ms").with("date-order", "YMD"));

    private static final ObjectMapper JACKSON = new ObjectMapper();

    private ReaderFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length < 2) {
            return;
        }
        Decoding reader = READERS.get((input[0] & 0xff) % READERS.size());
        byte[] content = Arrays.copyOfRange(input, 2, input.length);
        MessageBatch batch = reader.format().decode(List.of(content), index -> "");
        for (int i = 0; i < batch.size(); i++) {
            requireStorable(JACKSON.readTree(batch.wholeRow(i))
                    .toString()
                    .replace("\\\\", "")
                    .replace("\\u0000", "\0"));
        }
        List<Row> rows;
        try {
            rows = reader.rows(content);
        } catch (WeirException refusedClearly) {
            requireStorable(refusedClearly.getMessage() + refusedClearly.detail() + refusedClearly.hint());
            return;
        }
        rows.forEach(row -> requireStorable(row.text() + row.raw()));
        reader.requireSame(rows, content, (input[1] & 0xff) % (content.length + 1));
    }

    private static void requireStorable(String text) {
        if (text.indexOf(0) >= 0 || !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            throw new AssertionError("PostgreSQL would refuse " + text);
        }
    }
}
