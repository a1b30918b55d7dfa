package dev.weir.engine.format.text;

import dev.weir.engine.format.Decoder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;

/** Reads a file as chunks of UTF-8, each cut after a line break if it has one. */
final class FileChunks implements Closeable {
    /** Small enough to stay in a core's cache between being read and being decoded. */
    private static final int CHUNK_BYTES = 256 << 10;

    private final InputStream input;
    private int capacity;
    private byte[] carried = {};

    /** @param offset how many bytes of the text to leave out */
    FileChunks(Decoder.Input file, Charset encoding, long offset) throws IOException {
        // A byte of another encoding takes at most three in UTF-8.
        long size = file.estimatedBytes() * (encoding.equals(StandardCharsets.UTF_8) ? 1 : 3);
        capacity = (int) Math.min(CHUNK_BYTES, Math.max(0, size - offset) + 1);
        InputStream content = file.content();
        try {
            input = inUtf8(content, encoding);
            input.skipNBytes(offset);
        } catch (IOException | RuntimeException e) {
            content.close();
            throw e;
        }
    }

    Chunk next() throws IOException {
        byte[] bytes = Arrays.copyOf(carried, capacity + Chunk.PADDING);
        int length = carried.length + input.readNBytes(bytes, carried.length, capacity - carried.length);
        if (length == capacity && capacity < CHUNK_BYTES) {
            carried = Arrays.copyOf(bytes, length);
            capacity = CHUNK_BYTES;
            return next();
        }
        if (length < capacity) {
            return new Chunk(bytes, 0, length, true);
        }
        int cut = length;
        while (cut > 0 && bytes[cut - 1] != '\n') {
            cut--;
        }
        cut = cut == 0 ? length : cut;
        carried = Arrays.copyOfRange(bytes, cut, length);
        bytes[cut] = 0;
        return new Chunk(bytes, 0, cut, false);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    private static InputStream inUtf8(InputStream input, Charset encoding) throws IOException {
        return encoding.equals(StandardCharsets.UTF_8)
                ? input
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(input, encoding.newDecoder()))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
    }
}
