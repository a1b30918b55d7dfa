package dev.weir.engine.connector.file;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/** The threads that all jobs of a JVM share for decoding ahead. They end when there is nothing to do. */
final class DecodingPool {
    /** A job's reading thread decodes too. More than eight would only wait for the one thread that takes the rows. */
    static final int THREADS = Math.min(8, Math.max(1, Runtime.getRuntime().availableProcessors() - 1));

    static final Executor EXECUTOR = newPool();

    private DecodingPool() {}

    private static Executor newPool() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                THREADS,
                THREADS,
                5,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new ExecutorThreadFactory("weir-decoder"));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
