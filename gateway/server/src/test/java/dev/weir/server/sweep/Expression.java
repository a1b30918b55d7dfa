package dev.weir.server.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An expression to try on every combination of its arguments' edge values. In each text, {@code @1} is the first.
 *
 * @param allowances where it may differ from PostgreSQL
 */
record Expression(String flink, String postgres, List<Domain> arguments, List<Allowance> allowances) {
    private static final Pattern CHOICE = Pattern.compile("\\$\\{(.*?)}");
    private static final Pattern DOMAIN = Pattern.compile("@([a-z]\\w*)");
    private static final Pattern ARGUMENT = Pattern.compile("@(\\d)");

    /**
     * @param difference its name in the manual's table
     * @param condition on the arguments, in PostgreSQL's SQL
     */
    record Allowance(String difference, String condition) {}

    /** One line, once for each combination of its choices. */
    static List<String> choices(String line) {
        return choices(line, 1);
    }

    private static List<String> choices(String line, int number) {
        Matcher choice = CHOICE.matcher(line);
        if (!choice.find()) {
            return List.of(line);
        }
        List<String> lines = new ArrayList<>();
        for (String option : choice.group(1).split(";")) {
            String[] spellings = option.split("~", 2);
            String rest = line.substring(choice.end()).replace("$" + number, spellings[spellings.length - 1]);
            lines.addAll(choices(line.substring(0, choice.start()) + spellings[0] + rest, number + 1));
        }
        return lines;
    }

    static Expression parse(String line, Map<String, Domain> domains) {
        String[] parts = line.split(" ## ");
        String[] spellings = parts[0].split(" ==> ");
        List<Domain> arguments = new ArrayList<>();
        String flink = DOMAIN.matcher(spellings[0]).replaceAll(name -> {
            arguments.add(Objects.requireNonNull(domains.get(name.group(1)), line));
            return "@" + arguments.size();
        });
        List<Allowance> allowances = new ArrayList<>();
        for (int i = 1; i < parts.length; i++) {
            String[] words = parts[i].split(": ", 2);
            allowances.add(new Allowance(words[0], words.length > 1 ? words[1] : "true"));
        }
        return new Expression(flink, spellings.length > 1 ? spellings[1] : flink, arguments, allowances);
    }

    static String fill(String text, IntFunction<String> arguments) {
        return ARGUMENT.matcher(text)
                .replaceAll(number -> Matcher.quoteReplacement(arguments.apply(Integer.parseInt(number.group(1)) - 1)));
    }

    List<Cell> cells() {
        List<List<String>> rows = List.of(List.of());
        for (Domain domain : arguments) {
            List<List<String>> longer = new ArrayList<>();
            for (List<String> row : rows) {
                for (String value : domain.values()) {
                    longer.add(new ArrayList<>(row));
                    longer.get(longer.size() - 1).add(value);
                }
            }
            rows = longer;
        }
        return rows.stream().map(values -> new Cell(this, values)).toList();
    }

    String column(int argument) {
        return arguments.get(argument).name() + "_" + argument;
    }

    String overColumns() {
        return fill(flink, this::column);
    }
}
