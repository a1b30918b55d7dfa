package dev.weir.engine.format.text;

import dev.weir.engine.format.BadRow;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.format.StorableText;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Rows whose values have been read. Files and messages differ only in how they name a row's position. */
class DecodedRows implements RowBatch {
    private static final int OVERLONG_EXCERPT_BYTES = 4096;

    private final Rows rows;

    private final PackedRow view;
    private final TextLayout layout;
    private final WantedColumns columns;
    private final IntFunction<String> positions;
    private @Nullable WholeRows wholeRows;

    DecodedRows(Rows rows, TextLayout layout, WantedColumns columns, IntFunction<String> positions) {
        this.positions = positions;
        this.rows = rows;
        this.layout = layout;
        this.columns = columns;
        this.view = new PackedRow(rows);
    }

    @Override
    public final int size() {
        return rows.size();
    }

    @Override
    public final @Nullable String problem(int index) {
        return rows.problem(index);
    }

    @Override
    public final RowData row(int index) {
        return view.moveTo(index);
    }

    @Override
    public final String position(int index) {
        return positions.apply(index);
    }

    @Override
    public final String raw(int index) {
        int start = rows.start(index);
        int end = rows.end(index);
        return end - start > Limits.ROW_BYTES
                ? StorableText.shortened(rows.bytes, start, end, OVERLONG_EXCERPT_BYTES)
                : StorableText.of(rows.bytes, start, end);
    }

    @Override
    public final String wholeRow(int index) {
        if (wholeRows == null) {
            wholeRows = new WholeRows();
        }
        return wholeRows.render(copyOf(index));
    }

    @Override
    public final String absentFields(int index) {
        Chunk text = copyOf(index);
        RowScanner scanner = layout.newScanner(columns.slots());
        scanner.scan(text, Rows.upTo(1, text, columns.width()));
        SeenNames names = scanner.seenNames();
        return names == null ? "" : names.absent(columns.declared().getFieldNames(), columns.slots());
    }

    private Chunk copyOf(int index) {
        return Chunk.copyOf(rows.bytes, rows.start(index), rows.end(index), true);
    }

    /** Reads a row again, this time with every column. A value that can't be read is kept as it was written. */
    private final class WholeRows {
        private final WantedColumns all = columns.all();
        private final RowScanner scanner = layout.newScanner(all.slots());
        private final Syntax syntax = layout.newSyntax();
        private final List<FieldReader> readers = all.newReaders(syntax);

        String render(Chunk text) {
            Rows row = Rows.upTo(1, text, all.width());
            scanner.state = RowScanner.BETWEEN_ROWS;
            if (text.length() <= Limits.ROW_BYTES) {
                scanner.scan(text, row);
            }
            syntax.parts = 0;
            GenericRowData values = new GenericRowData(readers.size());
            for (int column = 0; column < readers.size(); column++) {
                values.setField(column, value(readers.get(column), text.bytes(), row.cells[column]));
            }
            return RowJson.render(all.declared(), values);
        }

        private static @Nullable Object value(FieldReader reader, byte[] bytes, long span) {
            try {
                return Span.kind(span) <= Span.NULL ? null : reader.read(bytes, span);
            } catch (BadRow e) {
                return new RowJson.AsWritten(StorableText.of(bytes, Span.from(span), Span.to(span)));
            }
        }
    }
}
