package dev.weir.engine.state;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;

/**
 * Rows packed end to end in pages of bytes, with no object for each. An entry is a fixed number of <em>stamps</em>,
 * such as the row's time, then the row's length, and then the row in Flink's binary form. With one stamp, a row of 24
 * bytes at time 5 is the long 5, the int 24 and those 24 bytes. Pages are sent and stored as they are, so this layout
 * never changes.
 */
public final class RowBuffer {
    private static final byte[] NO_BYTES = {};

    /** An entry in its page. Pages are never overwritten, so it and its row may be kept. */
    public record Entry(
            @SuppressWarnings("ArrayRecordComponent") MemorySegment[] page, int start, int stamps) {
        public static Entry at(byte[] page, int start, int stamps) {
            return new Entry(new MemorySegment[] {MemorySegmentFactory.wrap(page)}, start, stamps);
        }

        public long stamp(int index) {
            return page[0].getLongBigEndian(start + index * Long.BYTES);
        }

        public BinaryRowData row(int width) {
            BinaryRowData row = new BinaryRowData(width);
            row.pointTo(page, rowStart(), end() - rowStart());
            return row;
        }

        /** Where the next entry starts, unless the page ends there. */
        public int end() {
            return rowStart() + page[0].getIntBigEndian(rowStart() - Integer.BYTES);
        }

        /** Hands over this entry, and those after it in its page. */
        public void forEachFromHere(Consumer<Entry> action) {
            for (int at = start; at < page[0].size(); ) {
                Entry entry = new Entry(page, at, stamps);
                action.accept(entry);
                at = entry.end();
            }
        }

        private int rowStart() {
            return start + stamps * Long.BYTES + Integer.BYTES;
        }
    }

    private final int stamps;
    private final int pageBytes;
    private final List<byte[]> fullPages = new ArrayList<>();
    private byte[] lastPage = NO_BYTES;
    private int used;
    private long bytes;
    private int size;

    /** @param pageBytes a page ends with the entry that makes it this long */
    public RowBuffer(int stamps, int pageBytes) {
        this.stamps = stamps;
        this.pageBytes = pageBytes;
    }

    public int size() {
        return size;
    }

    /** The length of the entries. */
    public long bytes() {
        return bytes;
    }

    /** That, and the room kept for more. */
    public long heapBytes() {
        return bytes - used + lastPage.length;
    }

    /** Writes the next stamp of the row that {@link #add(BinaryRowData)} is about to be given. */
    public RowBuffer stamp(long stamp) {
        int at = claim(Long.BYTES);
        ByteBuffer.wrap(lastPage).putLong(at, stamp);
        return this;
    }

    public void add(BinaryRowData row) {
        int length = row.getSizeInBytes();
        int at = claim(Integer.BYTES + length);
        ByteBuffer.wrap(lastPage).putInt(at, length);
        BinarySegmentUtils.copyToBytes(row.getSegments(), row.getOffset(), lastPage, at + Integer.BYTES, length);
        endEntry();
    }

    public void add(Entry entry) {
        int length = entry.end() - entry.start;
        int at = claim(length);
        entry.page[0].get(entry.start, lastPage, at, length);
        endEntry();
    }

    private int claim(int length) {
        if (used + length > lastPage.length) {
            lastPage = Arrays.copyOf(lastPage, Math.max(used + length, 2 * lastPage.length));
        }
        bytes += length;
        used += length;
        return used - length;
    }

    private void endEntry() {
        size++;
        if (used >= pageBytes) {
            fullPages.add(Arrays.copyOf(lastPage, used));
            used = 0;
        }
    }

    /** None is empty, and each holds whole entries. */
    public List<byte[]> pages() {
        List<byte[]> pages = new ArrayList<>(fullPages);
        if (used > 0) {
            pages.add(Arrays.copyOf(lastPage, used));
        }
        return pages;
    }

    public List<Entry> entries() {
        List<Entry> entries = new ArrayList<>(size);
        pages().forEach(page -> Entry.at(page, 0, stamps).forEachFromHere(entries::add));
        return entries;
    }

    /** Orders the entries by their first stamp, ties by arrival, and gives them. */
    public List<Entry> sort() {
        List<Entry> entries = entries();
        for (int i = 1; i < entries.size(); i++) {
            if (entries.get(i).stamp(0) < entries.get(i - 1).stamp(0)) {
                entries.sort(Comparator.comparingLong(entry -> entry.stamp(0)));
                replaceBy(entries);
                break;
            }
        }
        return entries;
    }

    public void removeIf(Predicate<Entry> unwanted) {
        List<Entry> entries = entries();
        entries.removeIf(unwanted);
        replaceBy(entries);
    }

    private void replaceBy(List<Entry> entries) {
        fullPages.clear();
        used = 0;
        bytes = 0;
        size = 0;
        entries.forEach(this::add);
    }

    /** Writes the entries end to end. */
    public void write(DataOutput out) throws IOException {
        for (byte[] page : fullPages) {
            out.write(page);
        }
        out.write(lastPage, 0, used);
    }
}
