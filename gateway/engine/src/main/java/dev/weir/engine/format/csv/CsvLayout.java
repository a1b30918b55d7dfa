package dev.weir.engine.format.csv;

import dev.weir.engine.format.text.TextLayout;
import dev.weir.engine.format.value.Spellings;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * @param columns for each field of a row, the declared column that it holds, or -1
 * @param repeatedHeader a line that is skipped wherever it appears, as it does in files that were joined
 */
record CsvLayout(CsvDialect dialect, Spellings spellings, int[] columns, byte @Nullable [] repeatedHeader)
        implements TextLayout {

    static CsvLayout byPosition(CsvDialect dialect, Spellings spellings, int fields) {
        return new CsvLayout(dialect, spellings, IntStream.range(0, fields).toArray(), null);
    }

    @Override
    public CsvScanner newScanner(int[] slots) {
        int[] byField = new int[columns.length];
        Arrays.setAll(byField, field -> columns[field] < 0 ? -1 : slots[columns[field]]);
        return new CsvScanner(dialect, byField, repeatedHeader);
    }

    @Override
    public CsvSyntax newSyntax() {
        return new CsvSyntax(dialect, spellings);
    }
}
