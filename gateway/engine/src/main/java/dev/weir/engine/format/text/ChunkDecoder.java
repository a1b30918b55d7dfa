package dev.weir.engine.format.text;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Cut;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.FileRows;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.SeenNames;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns the chunks of one file into rows, on one thread and in order.
 *
 * <p>Other threads can decode chunks ahead, on the guess that each begins with a new row. When a chunk's turn comes and
 * the one before has left part of a row over, the guess is dropped and both are decoded together.
 */
final class ChunkDecoder {
    /** A chunk that waits for its turn. */
    record Pending(
            Chunk chunk,
            long end,
            int assumedState,
            @Nullable FutureTask<Decoded> guess) {
        boolean isDecoded() {
            return guess == null || guess.isDone();
        }

        void cancel() {
            if (guess != null) {
                guess.cancel(false);
            }
        }
    }

    private record Decoded(
            Rows rows,
            Chunk rest,
            int state,
            int lines,
            @Nullable SeenNames names) {}

    /** Where rows span lines, guesses mostly fail, so guessing resumes only after this many clean cuts in a row. */
    private static final int CLEAN_CUTS_TO_GUESS = 3;

    private final String file;
    private final Preamble preamble;
    private final WantedColumns columns;
    private final SeenNames names;
    private final boolean growing;
    private final List<Chunk> leftOver = new ArrayList<>();
    private int leftOverBytes;
    private int retryAtBytes;
    private int bytesToSkip;
    private int state = RowScanner.BETWEEN_ROWS;
    private int cleanCuts = CLEAN_CUTS_TO_GUESS;
    private long line;
    private boolean hadRows;
    private List<String> notices;
    private long offset;

    /** @param growing whether the file may go on after its last chunk, so that a row there must be plainly whole */
    ChunkDecoder(String file, Preamble preamble, WantedColumns columns, SeenNames names, boolean growing) {
        this.file = file;
        this.preamble = preamble;
        this.columns = columns;
        this.names = names;
        this.growing = growing;
        notices = preamble.notices();
        bytesToSkip = preamble.bytes();
        line = preamble.lines() + 1L;
    }

    /** Says that the chunks will begin at this cut. */
    void resumeAt(Cut cut) {
        offset = cut.offset();
        hadRows = true;
        bytesToSkip = (int) Math.max(0, bytesToSkip - offset);
        if (bytesToSkip == 0) {
            line = cut.line();
            state = cut.state();
        }
    }

    /** Call in file order, and then {@link #finish} in the same order. */
    Pending start(Chunk chunk, Executor pool) {
        int skipped = Math.min(bytesToSkip, chunk.length());
        bytesToSkip -= skipped;
        offset += chunk.length();
        Chunk body = chunk.startingAt(chunk.from() + skipped);
        int assumedState = state;
        if (chunk.last() || cleanCuts < CLEAN_CUTS_TO_GUESS) {
            return new Pending(body, offset, assumedState, null);
        }
        FutureTask<Decoded> guess = new FutureTask<>(() -> decode(body, assumedState));
        pool.execute(guess);
        return new Pending(body, offset, assumedState, guess);
    }

    void finish(Pending pending, Decoder.Output output) throws InterruptedException {
        try {
            Decoded decoded = decodeInTurn(pending);
            while (decoded != null) {
                state = decoded.state();
                boolean more = decoded.rows().isFull();
                emit(decoded, pending.end, pending.chunk.last() && !more, output);
                if (!more) {
                    keep(decoded.rest());
                }
                decoded = more ? decode(decoded.rest(), state) : null;
            }
        } catch (WeirException e) {
            throw e.withDetail("It starts at or after line " + line + " of " + file + ".");
        }
    }

    /** Null if a long row has not grown enough to be worth scanning again. */
    private @Nullable Decoded decodeInTurn(Pending pending) throws InterruptedException {
        FutureTask<Decoded> guess = pending.guess;
        if (leftOver.isEmpty() && guess != null && pending.assumedState == state) {
            // Does the work here if no other thread has begun it.
            guess.run();
            try {
                return guess.get();
            } catch (ExecutionException e) {
                throw ExceptionUtils.<RuntimeException>asRuntimeException(e.getCause());
            }
        }
        pending.cancel();
        if (leftOver.isEmpty()) {
            return decode(pending.chunk, state);
        }
        leftOver.add(pending.chunk);
        leftOverBytes += pending.chunk.length();
        return leftOverBytes < retryAtBytes && !pending.chunk.last() ? null : decode(joinLeftOver(), state);
    }

    private Chunk joinLeftOver() {
        byte[] joined = new byte[leftOverBytes + Chunk.PADDING];
        int length = 0;
        boolean last = false;
        for (Chunk part : leftOver) {
            System.arraycopy(part.bytes(), part.from(), joined, length, part.length());
            length += part.length();
            last = part.last();
        }
        leftOver.clear();
        return new Chunk(joined, 0, length, last);
    }

    private void keep(Chunk rest) {
        leftOverBytes = rest.length();
        retryAtBytes = Math.min(2 * leftOverBytes, Limits.ROW_BYTES + 1);
        cleanCuts = leftOverBytes == 0 ? Math.min(cleanCuts + 1, CLEAN_CUTS_TO_GUESS) : 0;
        if (leftOverBytes > 0) {
            leftOver.add(rest);
        }
    }

    private void emit(Decoded decoded, long chunkEnd, boolean last, Decoder.Output output) throws InterruptedException {
        Rows rows = decoded.rows();
        if (!hadRows && rows.size() > 0 && preamble.firstRowProblem() != null) {
            rows.replaceProblem(0, preamble.firstRowProblem());
        }
        hadRows |= rows.size() > 0;
        if (decoded.names() != null) {
            names.addAll(decoded.names());
        }
        if (rows.size() > 0 || last) {
            int rest = decoded.rest().length();
            Cut end = new Cut(chunkEnd - rest, line + decoded.lines(), decoded.state());
            long firstLine = line;
            RowBatch batch = new DecodedRows(
                    rows, preamble.layout(), columns, row -> file + ", line " + (firstLine + rows.line(row)));
            output.accept(new FileRows(batch, end, last, rest > 0, rows.estimatedBytes(), notices));
            notices = List.of();
        }
        line += decoded.lines();
    }

    private boolean endsMidLine(Chunk chunk) {
        return preamble.layout().needsLineEnds()
                && chunk.length() > 0
                && !Bytes.isLineBreak(chunk.bytes()[chunk.to() - 1]);
    }

    /** Touches nothing that changes, so any thread may call it. */
    private Decoded decode(Chunk chunk, int startState) {
        Rows rows = Rows.bounded(chunk, columns.width());
        RowScanner scanner = preamble.layout().newScanner(columns.slots());
        scanner.state = startState;
        scanner.paused = growing && chunk.last();
        int rest =
                scanner.scan(scanner.paused ? new Chunk(chunk.bytes(), chunk.from(), chunk.to(), false) : chunk, rows);
        if (chunk.last() && rest == chunk.to() && endsMidLine(chunk) && scanner.state == RowScanner.BETWEEN_ROWS) {
            scanner.state = RowScanner.IN_COUNTED_LINE;
        }
        columns.readValues(rows, preamble.layout().newSyntax());
        return new Decoded(rows, chunk.startingAt(rest), scanner.state, scanner.lines, scanner.seenNames());
    }
}
