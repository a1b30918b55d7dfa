package dev.weir.engine.format.csv;

import dev.weir.engine.format.Limits;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.Rows;
import dev.weir.engine.format.value.Spellings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of a file's first rows, split into as many fields as it has.
 *
 * @param line how many lines come before it
 * @param next the offset after it
 * @param nextLine how many lines come before that offset
 */
record CsvLine(CsvDialect dialect, List<String> fields, int start, int end, int line, int next, int nextLine) {

    /** The first row from an offset on, or null. A row with a stray quote or too many fields is given none. */
    static @Nullable CsvLine read(CsvDialect dialect, Spellings spellings, Chunk head, int from, int line) {
        CsvDialect verbatim = dialect.withoutNullLiteral();
        CsvScanner counter = new CsvScanner(verbatim, new int[0], null);
        Rows found = Rows.upTo(1, head, 0);
        int next = counter.scan(head.startingAt(from), found);
        if (found.size() == 0) {
            return null;
        }
        List<String> fields = new ArrayList<>();
        if (counter.fieldCount > 0 && counter.fieldCount <= Limits.COLUMNS) {
            CsvLayout layout = CsvLayout.byPosition(verbatim, spellings, counter.fieldCount);
            Rows row = Rows.upTo(1, head, counter.fieldCount);
            layout.newScanner(layout.columns()).scan(head.startingAt(found.start(0)), row);
            CsvSyntax syntax = layout.newSyntax();
            for (long span : row.cells) {
                Chunk text = syntax.text(head.bytes(), span);
                fields.add(StorableText.of(text.bytes(), text.from(), text.to()));
            }
        }
        return new CsvLine(
                dialect, fields, found.start(0), found.end(0), line + found.line(0), next, line + counter.lines);
    }

    /** Whether each separator is followed by a blank, as in "a, b, c". */
    boolean isPadded() {
        return fields.size() > 1 && fields.stream().skip(1).allMatch(field -> field.startsWith(" "))
                || fields.size() > 1 && fields.stream().limit(fields.size() - 1).allMatch(field -> field.endsWith(" "));
    }

    /** A spreadsheet fills the row of a title up with empty fields. */
    boolean mayBeTitle() {
        return fields.size() > 1 && fields.stream().skip(1).allMatch(String::isEmpty);
    }

    boolean hasNumber() {
        return fields.stream()
                .map(String::strip)
                .anyMatch(field -> !field.isEmpty()
                        && field.charAt(0) <= '9'
                        && Character.isDigit(field.charAt(field.length() - 1)));
    }
}
