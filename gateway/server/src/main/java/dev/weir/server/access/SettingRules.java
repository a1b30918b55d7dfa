package dev.weir.server.access;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;

/** Which Flink settings a role may change, and to what. */
public final class SettingRules {
    /** Settings that shape one's own query, and name no file, host or class. */
    private static final Pattern OPEN = Pattern.compile("table\\.local-time-zone|table\\.dml-sync|pipeline\\.name"
            + "|parallelism\\.default|execution\\.runtime-mode"
            + "|table\\.exec\\.(state\\.ttl|source\\.idle-timeout|mini-batch\\.[a-z-]+|sink\\.not-null-enforcer)"
            + "|table\\.(optimizer|display)\\.[a-z.-]+|sql-client\\.[a-z.-]+");

    private static final int MAX_OPEN_PARALLELISM = 16;

    private static final Map<String, ConfigOption<?>> KNOWN = Stream.of(
                    TableConfigOptions.class,
                    ExecutionConfigOptions.class,
                    OptimizerConfigOptions.class,
                    CoreOptions.class,
                    ExecutionOptions.class,
                    PipelineOptions.class)
            .flatMap(holder -> Failable.get(() -> ConfigUtils.getAllConfigOptions(holder)).stream())
            .collect(Collectors.toMap(ConfigOption::key, Function.identity(), (first, second) -> first));

    private SettingRules() {}

    public static boolean isOpen(String key) {
        return OPEN.matcher(key).matches();
    }

    public static void check(Role role, String key, String value) {
        ConfigOption<?> option = KNOWN.get(key);
        String meant = option == null ? Suggestions.didYouMean(key, KNOWN.keySet()) : null;
        if (meant != null && key.startsWith("table.") && !key.startsWith("table.optimizer.")) {
            throw new WeirException(ErrorCode.UNDEFINED_OBJECT, "Flink has no setting '" + key + "'.")
                    .withHint(meant)
                    .near(key);
        }
        if (!isOpen(key) && !role.admin()) {
            throw Role.denied("weir_admin", "set '" + key + "'").withHint(meant).near(key);
        }
        checkValue(key, value);
        if (CoreOptions.DEFAULT_PARALLELISM.equals(option) && Integer.parseInt(value.strip()) > MAX_OPEN_PARALLELISM) {
            role.requireAdmin("set a parallelism above " + MAX_OPEN_PARALLELISM);
        }
    }

    public static void checkValue(String key, String value) {
        ConfigOption<?> option = KNOWN.get(key);
        if (option == null) {
            return;
        }
        Configuration setting = Configuration.fromMap(Map.of(key, value));
        try {
            setting.get(option);
        } catch (IllegalArgumentException e) {
            throw invalid(option, value);
        }
        if (option.equals(TableConfigOptions.LOCAL_TIME_ZONE)) {
            checkZone(value);
        } else if (setting.get(CoreOptions.DEFAULT_PARALLELISM) < 1) {
            throw invalid(option, value);
        }
    }

    private static void checkZone(String zone) {
        TableConfig config = TableConfig.getDefault().set(TableConfigOptions.LOCAL_TIME_ZONE, zone);
        try {
            // "default" would stand for the machine's own zone.
            ZoneId.of(zone);
            config.getLocalTimeZone();
        } catch (RuntimeException e) {
            String meant = Suggestions.didYouMean(zone, ZoneId.getAvailableZoneIds());
            throw invalid(TableConfigOptions.LOCAL_TIME_ZONE, zone)
                    .withHint(
                            meant != null && zone.contains("/")
                                    ? meant
                                    : "Use a name such as 'Europe/Berlin', or 'GMT+07:00'.");
        }
    }

    private static WeirException invalid(ConfigOption<?> option, String value) {
        return new WeirException(ErrorCode.INVALID_OPTION, "'" + value + "' is not a value for '" + option.key() + "'.")
                .near(value);
    }
}
