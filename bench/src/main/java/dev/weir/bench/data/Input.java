package dev.weir.bench.data;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;

/** Generated rows on disk. */
public record Input(Events events, String format, Path path) {
    /** How the rows are stored: in one file, or in a folder of them. */
    public record Layout(String format, int files, boolean gzip) {
        public static final Layout CSV = new Layout("csv", 1, false);
        public static final Layout JSON = new Layout("json", 1, false);
    }

    /** Writes the rows, unless an earlier run left the same ones in the folder. */
    public static Input of(Path folder, Events events, Layout layout, long rows, long seed) throws IOException {
        String suffix = "." + layout.format() + (layout.gzip() ? ".gz" : "");
        String name = events.label() + "-" + rows + "-" + seed + "-" + layout.files();
        Path path = folder.resolve(layout.files() == 1 ? name + suffix : name + "-" + layout.format());
        if (!Files.exists(path)) {
            Path draft = folder.resolve("draft-" + ProcessHandle.current().pid());
            var random = new SplittableRandom(seed);
            var line = new Line(events, layout.format());
            for (int file = 0; file < layout.files(); file++) {
                Path target = layout.files() == 1
                        ? draft
                        : Files.createDirectories(draft).resolve(String.format(Locale.ROOT, "%06d%s", file, suffix));
                try (Writer out = open(target, layout.gzip())) {
                    for (long i = rows * file / layout.files(); i < rows * (file + 1) / layout.files(); i++) {
                        events.maker().make(i, random, line);
                        out.append(line.take()).append('\n');
                    }
                }
            }
            Files.move(draft, path);
        }
        return new Input(events, layout.format(), path);
    }

    private static Writer open(Path file, boolean gzip) throws IOException {
        OutputStream bytes = Files.newOutputStream(file);
        return new BufferedWriter(
                new OutputStreamWriter(gzip ? new GZIPOutputStream(bytes) : bytes, StandardCharsets.UTF_8), 1 << 16);
    }

    public String options() {
        return "'connector' = 'filesystem', 'path' = '%s', 'format' = '%s'".formatted(path, format);
    }

    public String declaration(boolean replay) {
        return events.declaration(options() + (replay ? ", 'source.replay' = 'true'" : ""));
    }
}
