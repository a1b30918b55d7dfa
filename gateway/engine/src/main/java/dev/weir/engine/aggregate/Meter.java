package dev.weir.engine.aggregate;

import org.jspecify.annotations.Nullable;

/** An estimate of the heap that something holds, which also counts towards whatever it is part of. */
public final class Meter {
    private final @Nullable Meter whole;
    private long bytes;

    public Meter() {
        this.whole = null;
    }

    private Meter(Meter whole) {
        this.whole = whole;
    }

    public Meter part() {
        return new Meter(this);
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
