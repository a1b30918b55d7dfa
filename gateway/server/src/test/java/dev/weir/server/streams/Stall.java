package dev.weir.server.streams;

import org.apache.flink.table.functions.ScalarFunction;

/** Holds its job up for three seconds, once. */
public final class Stall extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    private transient boolean stalled;

    public boolean eval(Integer id) throws InterruptedException {
        if (!stalled && id == 100) {
            stalled = true;
            Thread.sleep(3000);
        }
        return true;
    }
}
