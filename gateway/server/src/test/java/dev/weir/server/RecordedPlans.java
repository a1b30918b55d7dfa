package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.planner.PlanLog;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** Collects the plans that are made while it is open, to hold them against those in a file. */
final class RecordedPlans extends Handler implements AutoCloseable {
    private final Logger log = Logger.getLogger(PlanLog.class.getName());

    /** The first plan of each query, in the order of their texts, since jobs plan again at times of their own. */
    private final Map<String, String> plans = new ConcurrentSkipListMap<>();

    RecordedPlans() {
        log.setLevel(Level.ALL);
        log.setUseParentHandlers(false);
        log.addHandler(this);
    }

    @Override
    public void publish(LogRecord entry) {
        plans.putIfAbsent(entry.getMessage().split("\n-- Flink's plan", 2)[0], entry.getMessage());
    }

    /** @param general replaces what differs from run to run */
    void compareWith(Path file, UnaryOperator<String> general) throws IOException {
        String made = plans.values().stream()
                .map(general)
                .sorted()
                .map(plan -> plan + "\n")
                .collect(Collectors.joining("\n"));
        if (Boolean.getBoolean("plans.record") && !made.isEmpty()) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, made);
        }
        if (Files.exists(file) || !made.isEmpty()) {
            assertThat(file)
                    .as("the plans, which -Dplans.record=true writes anew")
                    .usingCharset(StandardCharsets.UTF_8)
                    .hasContent(made);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        log.removeHandler(this);
        log.setLevel(null);
    }
}
