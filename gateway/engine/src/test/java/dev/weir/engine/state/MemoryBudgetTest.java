package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.worker.Worker;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Function;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.util.ChildFirstClassLoader;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final long LIMIT = 1000;

    /** An operator of another job, which holds most of the budget until it is closed. */
    public static final class OtherJob implements Function<SharedResources, AutoCloseable> {
        @Override
        public AutoCloseable apply(SharedResources taskManager) {
            MemoryBudget budget = new MemoryBudget(new Worker(taskManager, "other"), LIMIT);
            budget.report(900);
            return budget;
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void jobsWithClassLoadersOfTheirOwnShareOneBudget() throws Exception {
        SharedResources taskManager = new SharedResources();
        URL[] weir = {locationOf(MemoryBudget.class), locationOf(OtherJob.class)};
        try (URLClassLoader loader =
                new ChildFirstClassLoader(weir, getClass().getClassLoader(), new String[0], fault -> {})) {
            var job = (Function<SharedResources, AutoCloseable>)
                    loader.loadClass(OtherJob.class.getName()).getConstructor().newInstance();
            AutoCloseable other = job.apply(taskManager);
            assertThat(other).isNotInstanceOf(MemoryBudget.class);

            try (MemoryBudget own = new MemoryBudget(new Worker(taskManager, "own"), LIMIT)) {
                own.report(400);
                assertThat(own.mustNotGrow()).as("below an equal share").isFalse();
                own.report(550);
                assertThat(own.mustNotGrow()).isTrue();
                assertThat(own.mustShrink()).isFalse();
                own.report(800);
                assertThat(own.mustShrink()).isTrue();
                other.close();
                assertThat(own.mustNotGrow()).as("alone").isFalse();
            }
        }
    }

    private static URL locationOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
