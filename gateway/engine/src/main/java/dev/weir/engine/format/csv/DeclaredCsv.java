package dev.weir.engine.format.csv;

import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.Preamble;
import dev.weir.engine.format.text.RowScanner;
import dev.weir.engine.format.text.Syntax;
import dev.weir.engine.format.text.TextLayout;
import dev.weir.engine.format.text.WantedColumns;
import dev.weir.engine.format.value.Spellings;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/**
 * CSV as a table declares it. A message goes by position, and a file as {@link CsvPreamble} finds.
 *
 * @param separators the declared one, or else those that a file may turn out to use
 */
record DeclaredCsv(
        CsvDialect dialect,
        List<String> separators,
        Header header,
        Spellings spellings,
        WantedColumns columns,
        boolean ignoresParseErrors)
        implements TextLayout {

    enum Header {
        /** Recognised by the declared names, and matched by name. */
        AUTO,
        /** The first row is dropped, and columns go by position. */
        SKIP,
        NONE
    }

    RowType declared() {
        return columns.declared();
    }

    @Override
    public RowScanner newScanner(int[] slots) {
        return new CsvScanner(dialect, slots, null);
    }

    @Override
    public Syntax newSyntax() {
        return new CsvSyntax(dialect, spellings);
    }

    @Override
    public Preamble readPreamble(String file, Chunk head) {
        return new CsvPreamble(this, file, head).read();
    }
}
