package dev.weir.server.cluster;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

/** Tells when long-lived objects fill so much of this process's heap that a growing job would soon exhaust it. */
final class HeapGauge {
    private static final double SUSPECT = 0.5;
    /** Lower than {@link #SUSPECT}, so that a false alarm is not repeated until much more has been promoted. */
    private static final double SHORT = 0.4;

    private HeapGauge() {}

    static synchronized boolean isShort() {
        long heap = Runtime.getRuntime().maxMemory();
        if (oldGenerationBytes() < heap * SUSPECT) {
            return false;
        }
        // Only a collection can tell how much of that is garbage.
        System.gc();
        return oldGenerationBytes() > heap * SHORT;
    }

    /** Of a heap's pools, only the old generation supports a usage threshold. */
    private static long oldGenerationBytes() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .filter(MemoryPoolMXBean::isUsageThresholdSupported)
                .mapToLong(pool -> pool.getUsage().getUsed())
                .sum();
    }
}
