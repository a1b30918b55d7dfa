package dev.weir.engine.format;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads the options under one format's prefix, and remembers which exist so that it can refuse the others. */
public final class FormatOptions {
    private final Map<String, String> options;
    private final String prefix;
    private final Set<String> known = new TreeSet<>();

    public FormatOptions(Map<String, String> options, String prefix) {
        this.options = options;
        this.prefix = prefix;
    }

    /** An option's whole name in quotes, for a message. */
    public String quoted(String name) {
        return "'" + prefix + name + "'";
    }

    /** As if no other option were given. */
    public FormatOptions only(String name) {
        String text = text(name);
        return new FormatOptions(text == null ? Map.of() : Map.of(prefix + name, text), prefix);
    }

    /** Whether bad rows are set aside, as they may be in any format. */
    public boolean ignoresParseErrors() {
        return flag("ignore-parse-errors");
    }

    @Nullable
    public String text(String name) {
        known.add(prefix + name);
        return options.get(prefix + name);
    }

    public boolean flag(String name) {
        return Boolean.TRUE.equals(choice(name, Map.of("true", true, "false", false)));
    }

    public <T> @Nullable T choice(String name, Map<String, T> choices) {
        String text = text(name);
        if (text == null) {
            return null;
        }
        return choices.entrySet().stream()
                .filter(choice -> choice.getKey().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() ->
                        invalid(name, "one of '" + String.join("', '", new TreeSet<>(choices.keySet())) + "'"))
                .getValue();
    }

    /** Tests a whole text against a regular expression, and passes any if none is given. */
    public Predicate<String> filter(String name) {
        String pattern = text(name);
        try {
            return pattern == null ? any -> true : Pattern.compile(pattern).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw invalid(name, "a regular expression").withDetail(e.getDescription());
        }
    }

    /** @param ofAFormat tells the options that nothing else checks */
    public void refuseUnknown(Predicate<String> ofAFormat) {
        for (String key : new TreeSet<>(options.keySet())) {
            if (ofAFormat.test(key) && !known.contains(key)) {
                String near = Suggestions.didYouMean(key, known);
                throw new WeirException(ErrorCode.INVALID_OPTION, "The format has no option '" + key + "'.")
                        .withHint(near != null ? near : "Its options are " + String.join(", ", known) + ".")
                        .near(key);
            }
        }
    }

    public WeirException invalid(String name, String expected) {
        return new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The option " + quoted(name) + " must be " + expected + ", not '" + text(name) + "'.")
                .near(prefix + name);
    }

    public WeirException conflict(String name, String other) {
        return new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The options " + quoted(name) + " and " + quoted(other) + " contradict each other.")
                .near(prefix + name);
    }
}
