package dev.weir.engine.format.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The rows found in one array of bytes. Each wanted field has a cell, which a scanner fills with its {@link Span}, and
 * which a {@link FieldReader} then overwrites with its value.
 */
public final class Rows {
    private static final int FIRST_CAPACITY = 16;
    private static final int MAX_ROWS = 1 << 15;
    private static final int MAX_CELLS = 1 << 18;
    private static final int MAX_TEXT_BYTES = 1 << 20;
    private static final int OBJECT_BYTES = 48;

    final byte[] bytes;
    final int width;
    public long[] cells;
    boolean[] nulls = {};

    /** The values that do not fit in their cell. */
    @Nullable
    Object @Nullable [] objects;

    private final int inputEnd;
    private final int limit;
    private final boolean bounded;
    private int @Nullable [] parts;
    private int[] starts;
    private int[] ends;
    private int[] lines;
    private @Nullable String @Nullable [] problems;
    private int size;
    private long objectCount;

    private Rows(byte[] bytes, int inputEnd, int width, int limit) {
        this.bytes = bytes;
        this.inputEnd = inputEnd;
        this.width = width;
        this.limit = limit;
        this.bounded = limit < Integer.MAX_VALUE;
        int capacity = Math.min(FIRST_CAPACITY, limit);
        cells = new long[capacity * width];
        starts = new int[capacity];
        ends = new int[capacity];
        lines = new int[capacity];
    }

    /** Bounded, since a few bytes of input can stand for a very wide row. */
    static Rows bounded(Chunk chunk, int width) {
        return upTo(Math.min(MAX_ROWS, MAX_CELLS / Math.max(1, width)), chunk, width);
    }

    public static Rows upTo(int limit, Chunk chunk, int width) {
        return new Rows(chunk.bytes(), chunk.to(), width, limit);
    }

    public int size() {
        return size;
    }

    public boolean isFull() {
        return size >= limit || (bounded && size > 0 && ends[size - 1] - starts[0] > MAX_TEXT_BYTES);
    }

    /** Makes room for the next row, and gives the index of its first cell. */
    public int open() {
        if (size == starts.length) {
            grow();
        }
        return size * width;
    }

    /** @param line how many line breaks lie between the start of the scan and the row */
    public void add(int start, int end, int line) {
        starts[size] = start;
        ends[size] = end;
        lines[size] = line;
        size++;
    }

    public void addUnreadable(int start, int end, int line, String problem) {
        int first = open();
        Arrays.fill(cells, first, first + width, Span.ABSENT);
        add(start, end, line);
        reject(size - 1, problem);
    }

    /** A row's first problem is the one that is kept. */
    void reject(int row, String problem) {
        if (problems == null) {
            problems = new String[starts.length];
        }
        if (problems[row] == null) {
            problems[row] = problem;
            objectCount += 4;
        }
    }

    void replaceProblem(int row, String problem) {
        if (problems != null) {
            problems[row] = null;
        }
        reject(row, problem);
    }

    void truncate(int newSize) {
        Arrays.fill(cells, newSize * width, size * width, Span.ABSENT);
        if (problems != null) {
            Arrays.fill(problems, newSize, size, null);
        }
        size = newSize;
    }

    /** @param rowParts how many values the row's nested columns hold, now that this one is read */
    void setObject(int row, int cell, Object value, int rowParts) {
        if (objects == null || parts == null) {
            objects = new Object[size * width];
            parts = new int[size];
        }
        objects[cell] = value;
        objectCount += 1 + rowParts - parts[row];
        parts[row] = rowParts;
    }

    int parts(int row) {
        return parts == null ? 0 : parts[row];
    }

    @Nullable
    public String problem(int row) {
        return problems == null ? null : problems[row];
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return ends[row];
    }

    public int line(int row) {
        return lines[row];
    }

    long estimatedBytes() {
        return bytes.length + (long) cells.length * Long.BYTES + objectCount * OBJECT_BYTES;
    }

    /** The rows so far tell how many more the input is likely to hold. */
    private void grow() {
        long expected = size * (long) (inputEnd - starts[0]) / Math.max(1, ends[size - 1] - starts[0]);
        long wanted = Math.min(expected + expected / 8, Math.max(2L * size, MAX_CELLS / Math.max(1, width)));
        int capacity = (int) Math.max(size + 1, Math.min(limit, Math.max(wanted, size + size / 4)));
        cells = Arrays.copyOf(cells, capacity * width);
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
        lines = Arrays.copyOf(lines, capacity);
        if (problems != null) {
            problems = Arrays.copyOf(problems, capacity);
        }
    }
}
