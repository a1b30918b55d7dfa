package dev.weir.bench.rig;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** A Markdown table, printed a row at a time. */
public final class Report {
    public Report(String title, String... headings) {
        System.out.println("\n## " + title + "\n");
        row((Object[]) headings);
        System.out.println("|---".repeat(headings.length) + "|");
    }

    public void row(Object... cells) {
        System.out.println(Arrays.stream(cells).map(Report::show).collect(Collectors.joining(" | ", "| ", " |")));
    }

    public static String times(double ratio) {
        return Double.isFinite(ratio) ? String.format(Locale.ROOT, "%.1fx", ratio) : "";
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.0f%%", share * 100);
    }

    private static String show(Object cell) {
        if (cell instanceof Double number) {
            return Double.isFinite(number) ? String.format(Locale.ROOT, "%.2f", number) : "";
        }
        return cell instanceof Number count ? String.format(Locale.ROOT, "%,d", count.longValue()) : cell.toString();
    }
}
