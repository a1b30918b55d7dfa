package dev.weir.engine.format.csv;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A row read as a header: which declared column each of its fields names. */
final class CsvHeader {
    final CsvLine line;

    /** For each field, the declared column, or -1. */
    final int[] columns;

    /** Declared columns that no field names. */
    final List<Integer> missing = new ArrayList<>();

    /** Declared columns that several fields name equally well. */
    final List<Integer> repeated = new ArrayList<>();

    CsvHeader(CsvLine line, List<String> declared) {
        this.line = line;
        columns = new int[line.fields().size()];
        Arrays.fill(columns, -1);
        IntStream.range(0, declared.size()).forEach(missing::add);
        match(declared, String::strip);
        match(declared, name -> name.strip().toLowerCase(Locale.ROOT));
        match(declared, CsvHeader::lettersAndDigits);
    }

    int matches() {
        return (int) Arrays.stream(columns).filter(column -> column >= 0).count();
    }

    /** Whether going by position would contradict none of the names. */
    boolean agreesWithPositions() {
        return columns.length == matches() + missing.size()
                && IntStream.range(0, columns.length).allMatch(field -> columns[field] < 0 || columns[field] == field);
    }

    List<String> unmatchedFields() {
        return IntStream.range(0, columns.length)
                .filter(field -> columns[field] < 0)
                .mapToObj(field -> line.fields().get(field).strip())
                .toList();
    }

    private void match(List<String> declared, UnaryOperator<String> simplify) {
        Map<String, Integer> open = new HashMap<>();
        missing.forEach(column -> open.putIfAbsent(simplify.apply(declared.get(column)), column));
        open.remove("");
        boolean[] matched = new boolean[declared.size()];
        for (int field = 0; field < columns.length && !open.isEmpty(); field++) {
            Integer column =
                    columns[field] < 0 ? open.get(simplify.apply(line.fields().get(field))) : null;
            if (column != null && matched[column]) {
                repeated.add(column);
            } else if (column != null) {
                matched[column] = true;
                columns[field] = column;
            }
        }
        missing.removeIf(column -> matched[column]);
    }

    /** Makes "Account ID", "accountId" and "account_id" one name. */
    private static String lettersAndDigits(String name) {
        StringBuilder kept = new StringBuilder();
        for (char next : Normalizer.normalize(name, Normalizer.Form.NFC).toCharArray()) {
            if (Character.isLetterOrDigit(next)) {
                kept.append(Character.toLowerCase(next));
            }
        }
        return kept.toString();
    }
}
