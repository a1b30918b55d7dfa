package dev.weir.engine.state;

import org.jspecify.annotations.Nullable;

/** An estimate of the heap that something holds, which also counts towards whatever it is part of. */
public final class HeapMeter {
    private final @Nullable HeapMeter whole;
    private long bytes;

    public HeapMeter() {
        this(null);
    }

    private HeapMeter(@Nullable HeapMeter whole) {
        this.whole = whole;
    }

    public HeapMeter part() {
        return new HeapMeter(this);
    }

    public void add(long change) {
        bytes += change;
        if (whole != null) {
            whole.add(change);
        }
    }

    public void release() {
        add(-bytes);
    }

    public long bytes() {
        return bytes;
    }
}
