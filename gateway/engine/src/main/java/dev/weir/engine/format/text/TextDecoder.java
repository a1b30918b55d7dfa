package dev.weir.engine.format.text;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.format.Utf8;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The decoder of every format that a {@link RowScanner} can split. */
public final class TextDecoder implements Decoder {
    /** Two for each thread that decodes ahead. More than eight would only wait for the one that takes the rows. */
    private static final int CHUNKS_IN_FLIGHT = 1 + 2 * Math.min(8, ForkJoinPool.getCommonPoolParallelism());

    private final WantedColumns columns;
    private final TextLayout layout;
    private final Charset encoding;

    /** @throws WeirException if the format can't hold the type of some declared column */
    public TextDecoder(Request request, TextLayout layout) {
        columns = new WantedColumns(request.declared(), request.wanted());
        this.layout = layout;
        encoding = layout.isText() ? layout.spellings().encoding() : StandardCharsets.UTF_8;
        columns.all().newReaders(layout.newSyntax());
    }

    @Override
    public MessageBatch decode(List<byte @Nullable []> values, IntFunction<String> positions) {
        return DecodedMessages.of(values, positions, layout, columns, encoding, false);
    }

    /** For texts in UTF-8 that were found within other records. Each gives exactly one row, at its own index. */
    public RowBatch decodeEach(List<byte @Nullable []> texts) {
        return DecodedMessages.of(texts, index -> "", layout, columns, StandardCharsets.UTF_8, true);
    }

    @Override
    public void read(Input input, SeenNames names, Output output) throws IOException, InterruptedException {
        String file = input.file().toString();
        try (FileChunks chunks = new FileChunks(input, encoding, 0)) {
            Chunk head = chunks.next();
            ChunkDecoder decoder = open(file, head, input.growing(), names);
            if (input.from().offset() == 0) {
                readChunks(decoder, head, chunks, output);
                return;
            }
            decoder.resumeAt(input.from());
            try (FileChunks rest = new FileChunks(input, encoding, input.from().offset())) {
                readChunks(decoder, rest.next(), rest, output);
            }
        } catch (CharacterCodingException e) {
            throw wrongEncoding(file);
        }
    }

    /** The file may end within a character, which only the scanners of UTF-8 allow for. */
    @Override
    public boolean failsIfCutShort() {
        return !encoding.equals(StandardCharsets.UTF_8);
    }

    @Override
    public List<String> notices(SeenNames names) {
        return names.notices(columns.declared().getFieldNames());
    }

    /** @param first the file's first chunk, which the decoder must be given too */
    ChunkDecoder open(String file, Chunk first, boolean growing, SeenNames names) {
        Chunk head = growing ? first.wholeLines() : first;
        byte[] bytes = head.bytes();
        if (bytes[0] == (byte) 0xff && bytes[1] == (byte) 0xfe
                || bytes[0] == (byte) 0xfe && bytes[1] == (byte) 0xff
                || head.length() >= 6 && (bytes[1] | bytes[3] | bytes[5]) == 0 && bytes[0] != 0) {
            throw wrongEncoding(file).withDetail("It starts as UTF-16 does.");
        }
        if (bytes[0] == 0x1f && bytes[1] == (byte) 0x8b || bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3) {
            throw new WeirException(
                            ErrorCode.UNREADABLE_ROW, "The file " + file + " is an archive or a workbook, not text.")
                    .withHint("Unpack it or save it as text. A gzip file only needs a name that ends in .gz.");
        }
        if (isMisreadUtf8(head)) {
            throw wrongEncoding(file).withDetail("It is UTF-8.");
        }
        Preamble preamble = layout.readPreamble(file, head.startingAt(Utf8.skipByteOrderMark(bytes, 0)));
        return new ChunkDecoder(file, preamble, columns, names, growing);
    }

    private static void readChunks(ChunkDecoder decoder, Chunk first, FileChunks chunks, Output output)
            throws IOException, InterruptedException {
        Queue<ChunkDecoder.Pending> inFlight = new ArrayDeque<>();
        IOException fault = null;
        try {
            Chunk chunk = first;
            inFlight.add(decoder.start(chunk, ForkJoinPool.commonPool()));
            while (!chunk.last()) {
                while (inFlight.size() >= CHUNKS_IN_FLIGHT
                        || (!inFlight.isEmpty() && inFlight.element().isDecoded())) {
                    decoder.finish(inFlight.remove(), output);
                }
                try {
                    chunk = chunks.next();
                } catch (IOException e) {
                    // Raised after the chunks before it, so that which rows precede it does not depend on timing.
                    fault = e;
                    break;
                }
                inFlight.add(decoder.start(chunk, ForkJoinPool.commonPool()));
            }
            while (!inFlight.isEmpty()) {
                decoder.finish(inFlight.remove(), output);
            }
        } finally {
            inFlight.forEach(ChunkDecoder.Pending::cancel);
        }
        if (fault != null) {
            throw fault;
        }
    }

    /** A one-byte encoding takes any bytes, and would turn "é" into "Ã©" without complaint. */
    private boolean isMisreadUtf8(Chunk head) {
        if (!encoding.canEncode() || encoding.newEncoder().maxBytesPerChar() > 1) {
            return false;
        }
        byte[] stored = new String(head.bytes(), 0, head.to(), StandardCharsets.UTF_8).getBytes(encoding);
        byte[] padded = Chunk.copyOf(stored, 0, stored.length, true).bytes();
        return stored.length < head.to() && Utf8.firstUnstorable(padded, 0, stored.length) == stored.length;
    }

    private WeirException wrongEncoding(String file) {
        return new WeirException(ErrorCode.UNREADABLE_ROW, "The file " + file + " is not text in " + encoding + ".")
                .withHint(layout.spellings().encodingAdvice());
    }
}
