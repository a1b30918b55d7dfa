package dev.weir.engine.format.text;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.format.builtin.Formats;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Reads bytes as a file named "f", cut into chunks wherever a test likes. */
public final class Decoding {
    /** @param text the wanted columns as JSON, or "!" and the problem */
    public record Row(int line, String text, String raw) {
        boolean isBad() {
            return text.startsWith("!");
        }
    }

    private final RowType declared;
    private final Map<String, String> options = new HashMap<>();
    private final List<String> notices = new ArrayList<>();
    private List<Integer> wanted;
    private ZoneId zone = ZoneId.of("UTC");

    private Decoding(String format, String columns) {
        declared = (RowType) LogicalTypeParser.parse("ROW<" + columns + ">", Decoding.class.getClassLoader());
        wanted = IntStream.range(0, declared.getFieldCount()).boxed().toList();
        options.put("format", format);
    }

    public static Decoding csv(String columns) {
        return new Decoding("csv", columns);
    }

    public static Decoding json(String columns) {
        return new Decoding("json", columns);
    }

    public Decoding with(String option, String value) {
        options.put(options.get("format") + "." + option, value);
        return this;
    }

    public Decoding wanting(Integer... columns) {
        wanted = List.of(columns);
        return this;
    }

    Decoding in(String zoneName) {
        zone = ZoneId.of(zoneName);
        return this;
    }

    public TextDecoder format() {
        return (TextDecoder)
                Formats.decoder(Format.Use.READ_FILES, options, new Decoder.Request(declared, wanted, zone));
    }

    /** Of the last reading. */
    List<String> notices() {
        return notices;
    }

    List<String> texts(String content) {
        return rows(content).stream().map(Row::text).toList();
    }

    List<Row> rows(String content) {
        return rows(content.getBytes(StandardCharsets.UTF_8));
    }

    List<Row> rows(byte[] content, int... cuts) {
        TextDecoder format = format();
        SeenNames names = new SeenNames();
        ChunkDecoder decoder = format.open("f", Chunk.copyOf(content, 0, content.length, true), false, names);
        notices.clear();
        List<ChunkDecoder.Pending> chunks = new ArrayList<>();
        for (int i = 0; i <= cuts.length; i++) {
            boolean last = i == cuts.length;
            Chunk chunk = Chunk.copyOf(content, i == 0 ? 0 : cuts[i - 1], last ? content.length : cuts[i], last);
            chunks.add(decoder.start(chunk, Runnable::run));
        }
        List<Row> rows = new ArrayList<>();
        try {
            for (ChunkDecoder.Pending chunk : chunks) {
                decoder.finish(chunk, records -> {
                    notices.addAll(records.notices());
                    RowBatch batch = records.rows();
                    for (int i = 0; i < batch.size(); i++) {
                        int line = Integer.parseInt(batch.position(i).substring("f, line ".length()));
                        rows.add(new Row(line, text(batch, i), batch.raw(i)));
                    }
                });
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }

        notices.addAll(format.notices(names));
        return rows;
    }

    /** Reads with one cut at each offset in turn, and with a cut at all of them, and requires the same rows. */
    List<Row> rowsAtEveryCut(byte[] content) {
        List<Row> whole = rows(content);
        for (int cut = 0; cut <= content.length; cut++) {
            requireSame(whole, content, cut);
        }
        requireSame(whole, content, IntStream.range(0, content.length).toArray());
        return whole;
    }

    List<Row> rowsAtEveryCut(String content) {
        return rowsAtEveryCut(content.getBytes(StandardCharsets.UTF_8));
    }

    void requireSame(List<Row> expected, byte[] content, int... cuts) {
        List<Row> found = rows(content, cuts);
        if (!found.equals(expected)) {
            throw new AssertionError("cut at " + (cuts.length == 1 ? cuts[0] : "many") + " of <"
                    + StorableText.of(content, 0, content.length) + "> gave " + found + " instead of " + expected);
        }
    }

    public String text(RowBatch batch, int index) {
        RowType type =
                new RowType(wanted.stream().map(declared.getFields()::get).toList());
        return batch.problem(index) == null ? RowJson.render(type, batch.row(index)) : "!" + batch.problem(index);
    }
}
