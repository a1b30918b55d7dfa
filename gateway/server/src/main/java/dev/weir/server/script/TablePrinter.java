package dev.weir.server.script;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Lays a result out in columns. The first rows set the widths, so that a result of any length can stream. */
public final class TablePrinter {
    private static final int MEASURED_ROWS = 10_000;
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\n]]");
    private static final Pattern NUMBER = Pattern.compile("(-?\\d+(\\.\\d+)?(e[-+]?\\d+)?)?");

    private final Writer out;
    private final int[] widths;
    private final boolean[] numeric;

    private TablePrinter(Writer out, List<String> header, List<List<String>> sample) {
        this.out = out;
        widths = new int[header.size()];
        numeric = new boolean[header.size()];
        Arrays.fill(numeric, true);
        measure(header);
        for (List<String> row : sample) {
            measure(row);
            for (int column = 0; column < numeric.length; column++) {
                numeric[column] &= NUMBER.matcher(row.get(column)).matches();
            }
        }
    }

    static void print(Reader csv, Writer out) throws IOException {
        try {
            Iterator<CSVRecord> records = CSVFormat.RFC4180.parse(csv).iterator();
            List<String> header = records.next().toList();
            List<List<String>> sample = new ArrayList<>();
            while (sample.size() < MEASURED_ROWS && records.hasNext()) {
                sample.add(records.next().toList());
            }
            TablePrinter table = new TablePrinter(out, header, sample);
            table.printRow(header);
            table.printRule();
            for (List<String> row : sample) {
                table.printRow(row);
            }
            long count = sample.size();
            for (; records.hasNext(); count++) {
                table.printRow(records.next().toList());
            }
            out.write("(" + count + (count == 1 ? " row)\n\n" : " rows)\n\n"));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void measure(List<String> row) {
        for (int column = 0; column < widths.length; column++) {
            for (String line : linesOf(row.get(column))) {
                widths[column] = Math.max(widths[column], widthOf(line));
            }
        }
    }

    private void printRule() throws IOException {
        StringJoiner rule = new StringJoiner("+", "", "\n");
        Arrays.stream(widths).forEach(width -> rule.add("-".repeat(width + 2)));
        out.write(rule.toString());
    }

    private void printRow(List<String> row) throws IOException {
        List<String[]> cells = row.stream().map(TablePrinter::linesOf).toList();
        int height = cells.stream().mapToInt(lines -> lines.length).max().orElse(1);
        for (int line = 0; line < height; line++) {
            StringJoiner text = new StringJoiner(" | ", " ", "");
            for (int column = 0; column < widths.length; column++) {
                String value = line < cells.get(column).length ? cells.get(column)[line] : "";
                String padding = " ".repeat(Math.max(0, widths[column] - widthOf(value)));
                text.add(numeric[column] ? padding + value : value + padding);
            }
            out.write(text.toString().stripTrailing() + "\n");
        }
    }

    private static String[] linesOf(String value) {
        return printable(value).split("\n", -1);
    }

    private static int widthOf(String line) {
        return line.codePointCount(0, line.length());
    }

    /** Spells out control characters, so that data can't command the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().equals("\t")
                                ? "\\t"
                                : "\\x%02X".formatted((int) found.group().charAt(0))));
    }
}
