package dev.weir.engine.connector.file;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/** Writes numbers to {@code app.log} in pieces, and rotates it as logrotate does, one small step at a time. */
final class RotatingLog {
    /** What happens between two steps. */
    interface Pause {
        void take() throws Exception;
    }

    final List<Long> written = new ArrayList<>();

    /** Written between a copy and its truncation, and so only in the log for a moment. */
    final Set<Long> fleeting = new HashSet<>();

    private final Path log;
    private final Random random;
    private final Pause pause;
    private final boolean json;
    private final boolean dated;
    private final String header;
    private final List<Path> rotated = new ArrayList<>();

    RotatingLog(Path log, boolean json, Random random, Pause pause) throws IOException {
        this.log = log;
        this.json = json;
        this.random = random;
        this.pause = pause;
        dated = random.nextBoolean();
        header = json || random.nextBoolean() ? "" : "f0\n";
        Files.writeString(log, header);
    }

    void step() throws Exception {
        switch (random.nextInt(8)) {
            case 0 -> rename();
            case 1 -> copyAndTruncate();
            case 2 -> compress();
            default -> append(log, random.nextInt(10) == 0 ? 1500 : 1 + random.nextInt(5));
        }
        pause.take();
    }

    private void append(Path file, int count) throws Exception {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            long number = 10_000L + written.size();
            written.add(number);
            text.append(json ? "{\"f0\": " + number + "}" : number).append('\n');
        }
        writeInPieces(file, text.toString().getBytes(StandardCharsets.UTF_8));
    }

    private void rename() throws Exception {
        Path old = Files.move(log, nextName());
        pause.take();
        if (random.nextBoolean()) {
            // The writer has the file open until it is told.
            append(old, 2);
        }
        Files.writeString(log, header);
    }

    private void copyAndTruncate() throws Exception {
        writeInPieces(nextName(), Files.readAllBytes(log));
        pause.take();
        if (random.nextInt(3) == 0) {
            fleeting.add(10_000L + written.size());
            append(log, 1);
            pause.take();
        }
        Files.writeString(log, header);
    }

    private void compress() throws Exception {
        for (int i = 0; i < rotated.size(); i++) {
            Path plain = rotated.get(i);
            if (!plain.toString().endsWith(".gz")) {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
                    Files.copy(plain, out);
                }
                rotated.set(i, Path.of(plain + ".gz"));
                writeInPieces(rotated.get(i), packed.toByteArray());
                pause.take();
                Files.delete(plain);
            }
        }
    }

    /** Without dates, the earlier generations each move up a number. */
    private Path nextName() throws Exception {
        for (int i = 0; i < rotated.size() && !dated; i++) {
            String ending = rotated.get(i).toString().endsWith(".gz") ? ".gz" : "";
            rotated.set(i, Files.move(rotated.get(i), Path.of(log + "." + (rotated.size() - i + 1) + ending)));
            pause.take();
        }
        rotated.add(Path.of(log + (dated ? "-" + (20260101 + rotated.size()) : ".1")));
        return rotated.get(rotated.size() - 1);
    }

    private void writeInPieces(Path file, byte[] bytes) throws Exception {
        int cut = random.nextInt(bytes.length + 1);
        Files.write(file, Arrays.copyOf(bytes, cut), CREATE, APPEND);
        pause.take();
        Files.write(file, Arrays.copyOfRange(bytes, cut, bytes.length), APPEND);
    }
}
