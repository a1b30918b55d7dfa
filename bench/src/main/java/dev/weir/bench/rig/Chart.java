package dev.weir.bench.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Pairs of bars, one for the peer and one for Weir, as an SVG picture. */
public final class Chart {
    private static final int WIDTH = 720;
    private static final int LABEL_WIDTH = 130;
    private static final int LONGEST_BAR = 500;
    private static final int TOP = 44;
    private static final int PAIR_HEIGHT = 40;
    private static final int BAR_HEIGHT = 15;

    private final Map<String, Race.Result> races = new LinkedHashMap<>();

    public void add(String name, Race.Result result) {
        if (result.agreed()) {
            races.put(name, result);
        }
    }

    public void write(Path file, String title) throws IOException {
        double longest = races.values().stream()
                .mapToDouble(race -> Math.max(race.peerSeconds(), race.weirSeconds()))
                .max()
                .orElse(1);
        var body = new StringBuilder(text(10, 24, title));
        int y = TOP;
        for (Map.Entry<String, Race.Result> race : races.entrySet()) {
            Race.Result result = race.getValue();
            body.append(text(10, y + BAR_HEIGHT + 4, race.getKey()))
                    .append(bar(y, result.peerSeconds() / longest, "#a9b1bb", "stock Flink"))
                    .append(bar(
                            y + BAR_HEIGHT,
                            result.weirSeconds() / longest,
                            "#1769aa",
                            "Weir, " + Report.times(result.ratio())));
            y += PAIR_HEIGHT;
        }
        Files.writeString(file, """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
            <rect width="100%%" height="100%%" fill="white"/>
            %s</svg>
            """.formatted(WIDTH, y, body));
    }

    private static String bar(int y, double share, String colour, String label) {
        int length = (int) Math.round(share * LONGEST_BAR);
        return String.format(
                        Locale.ROOT,
                        "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>%n",
                        LABEL_WIDTH,
                        y,
                        length,
                        BAR_HEIGHT,
                        colour)
                + text(LABEL_WIDTH + length + 6, y + BAR_HEIGHT - 3, label);
    }

    private static String text(int x, int y, String words) {
        return String.format(Locale.ROOT, "<text x=\"%d\" y=\"%d\">%s</text>%n", x, y, words);
    }
}
