package dev.weir.engine.format.csv;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.format.Utf8;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.Preamble;
import dev.weir.engine.format.text.Rows;
import dev.weir.engine.format.text.TextLayout;
import dev.weir.engine.format.text.WantedColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Works out a CSV file's separator and header, by holding its first rows against the declared columns. */
final class CsvPreamble {
    private static final int ROWS_EXAMINED = 50;

    /** What a row seems to be under some separator; the earlier kinds are the more telling. */
    private enum Kind {
        HEADER,
        DATA,
        PARTIAL_HEADER,
        RIGHT_WIDTH
    }

    private record Finding(Kind kind, CsvLine line, CsvHeader header) {

        boolean isCertain() {
            return kind == Kind.HEADER || kind == Kind.DATA;
        }
    }

    private static final Comparator<Finding> BEST_FIRST = Comparator.<Finding, Boolean>comparing(
                    finding -> !finding.isCertain())
            .thenComparing(finding -> finding.isCertain() ? finding.line().line() : 0)
            .thenComparing(Finding::kind)
            .thenComparing(finding -> -finding.header().matches());

    private final DeclaredCsv format;
    private final String file;
    private final Chunk head;
    private final List<String> names;
    private final boolean typed;

    CsvPreamble(DeclaredCsv format, String file, Chunk head) {
        this.format = format;
        this.file = file;
        this.head = head;
        names = format.declared().getFieldNames();
        typed = format.declared().getChildren().stream().anyMatch(type -> !type.is(LogicalTypeFamily.CHARACTER_STRING));
    }

    Preamble read() {
        Finding finding = examine();
        CsvDialect dialect = finding == null ? format.dialect() : finding.line().dialect();
        if (format.header() == DeclaredCsv.Header.AUTO
                && finding != null
                && (finding.kind() == Kind.HEADER || finding.kind() == Kind.PARTIAL_HEADER)) {
            return byName(finding.header());
        }
        CsvLine first = CsvLine.read(dialect, format.spellings(), head, head.from(), 0);
        if (first != null && format.header() == DeclaredCsv.Header.SKIP) {
            return new Preamble(byPosition(dialect), first.next(), first.nextLine(), List.of(), null);
        }
        String problem = first == null || format.header() == DeclaredCsv.Header.NONE
                ? null
                : firstRowProblem(first, finding != null);
        return new Preamble(byPosition(dialect), head.from(), 0, List.of(), problem);
    }

    private @Nullable Finding examine() {
        List<Finding> findings = new ArrayList<>();
        for (String separator : format.separators()) {
            CsvDialect dialect = format.dialect().separatedBy(separator);
            CsvLine line = CsvLine.read(dialect, format.spellings(), head, head.from(), 0);
            for (int row = 0; line != null && row < ROWS_EXAMINED; row++) {
                Finding finding = classify(line);
                if (finding != null) {
                    findings.add(finding);
                    if (finding.isCertain() && row == 0 && line.fields().size() > 1) {
                        return finding;
                    }
                    if (finding.isCertain()) {
                        break;
                    }
                }
                line = CsvLine.read(dialect, format.spellings(), head, line.next(), line.nextLine());
            }
        }
        Finding best = findings.stream().min(BEST_FIRST).orElse(null);
        if (best == null || best.kind() != Kind.DATA) {
            return best;
        }
        return findings.stream()
                .filter(other -> other.kind() == Kind.PARTIAL_HEADER
                        && other.line().line() < best.line().line())
                .min(BEST_FIRST)
                .orElse(best);
    }

    private @Nullable Finding classify(CsvLine line) {
        CsvHeader header = new CsvHeader(line, names);
        boolean rightWidth = line.fields().size() == names.size();
        if (header.missing.isEmpty()) {
            return new Finding(Kind.HEADER, line, header);
        }
        if (!typed && header.matches() * 2 >= names.size()) {
            return new Finding(Kind.PARTIAL_HEADER, line, header);
        }
        if (rightWidth && !line.mayBeTitle() && (!typed || line.hasNumber()) && problemOf(line) == null) {
            return new Finding(Kind.DATA, line, header);
        }
        if (typed && header.matches() > 0 && !line.hasNumber() && (!rightWidth || problemOf(line) != null)) {
            return new Finding(Kind.PARTIAL_HEADER, line, header);
        }
        return rightWidth ? new Finding(Kind.RIGHT_WIDTH, line, header) : null;
    }

    private @Nullable String problemOf(CsvLine line) {
        Chunk text = Chunk.copyOf(head.bytes(), line.start(), line.end(), true);
        Rows rows = Rows.upTo(1, text, names.size());
        WantedColumns all = format.columns().all();
        TextLayout layout = byPosition(line.dialect());
        layout.newScanner(all.slots()).scan(text, rows);
        all.readValues(rows, layout.newSyntax());
        return rows.problem(0);
    }

    /** A header of other names would pass as data in a query that happens to want only the strings. */
    private @Nullable String firstRowProblem(CsvLine first, boolean anyRowFits) {
        if (!anyRowFits && first.fields().size() == 1 && names.size() > 1) {
            return "The row has 1 field instead of " + names.size() + ". If the file has another separator, set "
                    + option("field-delimiter") + " to it.";
        }
        String problem = first.fields().size() == names.size() && !first.hasNumber() ? problemOf(first) : null;
        return problem == null
                ? null
                : problem + " If this line is a header, declare its names, or set " + option("header") + " to 'skip'.";
    }

    private Preamble byName(CsvHeader header) {
        CsvLine line = header.line;
        CsvDialect dialect = line.isPadded() ? line.dialect().withPadding() : line.dialect();
        List<String> notices = new ArrayList<>();
        if (!header.repeated.isEmpty()) {
            throw new WeirException(
                            ErrorCode.DUPLICATE_COLUMN,
                            "The header of " + file + " has more than one column \"" + names.get(header.repeated.get(0))
                                    + "\".")
                    .withHint("Rename one, or set " + option("header") + " to 'skip' to go by position.");
        }
        CsvLine first = Objects.requireNonNull(CsvLine.read(line.dialect(), format.spellings(), head, head.from(), 0));
        if (first.start() < line.start()) {
            notices.add("The text above the header, on line " + (line.line() + 1) + " of " + file + ", was skipped.");
        }
        // With Flink's own format, ignoring errors is how a header is skipped, whatever its names.
        boolean positional = format.ignoresParseErrors() && header.agreesWithPositions();
        for (int column : header.missing) {
            String message = "The header of " + file + " has no column \"" + names.get(column) + "\".";
            String near = Suggestions.didYouMean(names.get(column), header.unmatchedFields());
            if (!positional && format.columns().slots()[column] >= 0) {
                throw new WeirException(ErrorCode.UNDEFINED_COLUMN, message)
                        .withDetail("Line " + (line.line() + 1) + " is "
                                + StorableText.shortened(head.bytes(), line.start(), line.end(), 500))
                        .withHint(near != null ? near : missingColumnAdvice(line));
            }
            notices.add(
                    message + (positional ? " It was read by its position." : "") + (near == null ? "" : " " + near));
        }
        int[] columns = positional ? byPosition(dialect).columns() : header.columns;
        byte[] text = typed ? Arrays.copyOfRange(head.bytes(), line.start(), line.end()) : null;
        return new Preamble(
                new CsvLayout(dialect, format.spellings(), columns, text), line.next(), line.nextLine(), notices, null);
    }

    private String missingColumnAdvice(CsvLine line) {
        return Utf8.firstUnstorable(head.bytes(), line.start(), line.end()) < line.end()
                ? "The header is not UTF-8. " + format.spellings().encodingAdvice()
                : "Declare the header's names, or set " + option("header")
                        + " to 'skip' to go by position, or to 'none' if that line is data.";
    }

    private CsvLayout byPosition(CsvDialect dialect) {
        return CsvLayout.byPosition(dialect, format.spellings(), names.size());
    }

    private String option(String name) {
        return format.spellings().option(name);
    }
}
