package dev.weir.engine.reader;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.builtin.Formats;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;

/** Reads a stream's options as Flink would, with errors that name the option. */
public record StreamOptions(Map<String, String> given) {
    private static final Duration LONGEST = Duration.ofDays(365_000);

    /** The value, else the option's default. */
    public <T> Optional<T> get(ConfigOption<T> option) {
        try {
            return Optional.ofNullable(Configuration.fromMap(given).get(option));
        } catch (IllegalArgumentException e) {
            throw invalid(option.key())
                    .withDetail(e.getCause() == null ? null : e.getCause().getMessage());
        }
    }

    public Optional<Long> millis(ConfigOption<Duration> option) {
        Optional<Duration> duration = get(option);
        if (duration.isPresent() && duration.get().compareTo(LONGEST) > 0) {
            throw invalid(option.key()).withDetail("A duration can be at most " + LONGEST.toDays() + " days.");
        }
        return duration.map(Duration::toMillis);
    }

    public Optional<Pattern> pattern(String key) {
        try {
            return Optional.ofNullable(given.get(key)).map(Pattern::compile);
        } catch (PatternSyntaxException e) {
            throw invalid(key).withDetail(e.getDescription());
        }
    }

    public <T> T require(ConfigOption<T> option) {
        return get(option)
                .orElseThrow(() ->
                        new WeirException(ErrorCode.INVALID_OPTION, "The option '" + option.key() + "' is missing."));
    }

    public WeirException invalid(String key) {
        return new WeirException(
                        ErrorCode.INVALID_OPTION, "'" + given.get(key) + "' is not a valid value for '" + key + "'.")
                .near(key);
    }

    /**
     * @param known beside the options that every stream has
     * @param prefixes of the options that something else checks
     */
    public void allowOnly(Collection<String> known, Collection<String> prefixes) {
        Set<String> allowed = new TreeSet<>(known);
        allowed.addAll(TimeRules.OPTIONS);
        allowed.add("connector");
        boolean hasFormat = allowed.contains("format") || allowed.contains("value.format");
        for (String key : given.keySet()) {
            if (!allowed.contains(key)
                    && !(hasFormat && Formats.isOption(key))
                    && prefixes.stream().noneMatch(key::startsWith)) {
                throw new WeirException(ErrorCode.INVALID_OPTION, "This kind of stream has no option '" + key + "'.")
                        .withHint(Suggestions.didYouMean(key, allowed))
                        .near(key);
            }
        }
    }
}
