package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.utils.PartitionPathUtils;

/** The options of the {@code filesystem} connector. */
public final class FileOptions {
    static final ConfigOption<String> PATH =
            ConfigOptions.key("path").stringType().noDefaultValue();
    static final ConfigOption<Duration> MONITOR_INTERVAL =
            ConfigOptions.key("source.monitor-interval").durationType().noDefaultValue();
    static final ConfigOption<Boolean> REPLAY =
            ConfigOptions.key("source.replay").booleanType().defaultValue(false);
    static final ConfigOption<Duration> FINISHED_AFTER =
            ConfigOptions.key("source.finished-after").durationType().noDefaultValue();
    private static final String PATTERN = "source.path.regex-pattern";

    /** Those of the stock sink, since one declaration can be both read and written. */
    private static final List<String> CHECKED_ELSEWHERE =
            List.of("sink.", "partition.", "compaction.", "auto-compaction");

    private FileOptions() {}

    static void validate(StreamDefinition stream) {
        StreamOptions options = new StreamOptions(stream.options());
        options.allowOnly(
                List.of(
                        PATH.key(),
                        MONITOR_INTERVAL.key(),
                        FINISHED_AFTER.key(),
                        REPLAY.key(),
                        PATTERN,
                        "format",
                        "source.report-statistics",
                        "scan.parallelism"),
                CHECKED_ELSEWHERE);
        FileListing.resolve(options.require(PATH));
        options.pattern(PATTERN);
        options.millis(FINISHED_AFTER);
        if (options.millis(MONITOR_INTERVAL).orElse(1L) < 1) {
            throw options.invalid(MONITOR_INTERVAL.key()).withDetail("It must be at least 1 ms.");
        }
        if (stream.isLive() && options.require(REPLAY)) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "A stream can't be both replayed and followed.")
                    .withHint("Keep either 'source.replay' or 'source.monitor-interval'.");
        }
        FolderColumns.withoutColumns(stream);
    }

    static FolderSurvey.Scope scopeOf(StreamDefinition stream) {
        StreamOptions options = new StreamOptions(stream.options());
        Predicate<String> pattern =
                options.pattern(PATTERN).map(Pattern::asMatchPredicate).orElse(path -> true);
        return new FolderSurvey.Scope(
                options.require(PATH), pattern, !stream.partitionKeys().isEmpty());
    }

    /** The stream with only the files in the folders of these partitions. */
    public static StreamDefinition inPartitions(StreamDefinition stream, List<Map<String, String>> partitions) {
        String folders = partitions.stream()
                .map(values -> stream.partitionKeys().stream()
                        .map(key -> PartitionPathUtils.generatePartitionPath(new LinkedHashMap<>(Map.of(
                                key, Objects.requireNonNullElse(values.get(key), FolderColumns.nullName(stream))))))
                        .collect(Collectors.joining()))
                .map(path -> "|/" + Pattern.quote(path))
                .collect(Collectors.joining());
        // The first choice never matches, which is right where there is no partition.
        return stream.withOption(
                PATTERN, "(?=.*(?:(?!)" + folders + "))(?:" + stream.options().getOrDefault(PATTERN, ".*") + ")");
    }
}
