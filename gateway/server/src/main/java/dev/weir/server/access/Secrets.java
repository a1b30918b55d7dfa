package dev.weir.server.access;

import dev.weir.engine.error.WeirException;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.GlobalConfiguration;

/** Knows which option values are secret, and takes them out of text. */
public final class Secrets {
    public static final String HIDDEN = GlobalConfiguration.HIDDEN_CONTENT;

    private static final Pattern SECRET_KEY = Pattern.compile(
            "(?i)passw|pwd|secret|token|jaas|credential|user[.-]info|authorization|(api|access|private|keystore)[._-]?key");
    private static final Pattern IN_URL =
            Pattern.compile("(?i)(?:(?<=[?&;])\\w{0,20}(?:password|pwd|secret|token)=([^&;]+))|://[^/:@]*:([^/@]+)@");
    private static final Pattern IN_JAAS = Pattern.compile("=\\s*\"([^\"]+)\"");
    private static final String QUOTED = "'([^']*+(?:''[^']*+)*+)'";
    private static final Pattern OPTION = Pattern.compile("'([\\w.-]++)'\\s*=\\s*" + QUOTED);

    private final Set<String> values = ConcurrentHashMap.newKeySet();

    /** The options as they may be shown, in order. */
    public static Map<String, String> shown(Map<String, String> options) {
        Map<String, String> shown = new TreeMap<>(options);
        shown.replaceAll(Secrets::shown);
        return shown;
    }

    private static String shown(String key, String value) {
        if (SECRET_KEY.matcher(key).find()) {
            return HIDDEN;
        }
        return IN_URL.matcher(value).replaceAll(match -> {
            int group = match.group(1) != null ? 1 : 2;
            return Matcher.quoteReplacement(value.substring(match.start(), match.start(group))
                    + HIDDEN
                    + value.substring(match.end(group), match.end()));
        });
    }

    /** SQL with the secret values of its {@code 'key' = 'value'} pairs hidden. */
    public static String hideInSql(String sql) {
        return OPTION.matcher(sql)
                .replaceAll(option -> Matcher.quoteReplacement(sql.substring(option.start(), option.start(2))
                        + shown(option.group(1), option.group(2))
                        + "'"));
    }

    public Secrets addOptions(Map<String, String> options) {
        options.forEach(this::add);
        return this;
    }

    public Secrets addSql(String sql) {
        OPTION.matcher(sql)
                .results()
                .forEach(option -> add(option.group(1), option.group(2).replace("''", "'")));
        return this;
    }

    private void add(String key, String value) {
        if (SECRET_KEY.matcher(key).find()) {
            values.add(value);
            IN_JAAS.matcher(value).results().forEach(quoted -> values.add(quoted.group(1)));
        }
        IN_URL.matcher(value).results().forEach(part -> values.add(part.group(part.group(1) != null ? 1 : 2)));
        values.remove("");
    }

    public String hide(String text) {
        String hidden = text;
        Comparator<String> longestFirst =
                Comparator.comparingInt(String::length).reversed();
        for (String value : values.stream().sorted(longestFirst).toList()) {
            // Hiding a short secret inside other words would spell it out.
            hidden = hidden.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(value) + "(?!\\p{Alnum})", HIDDEN);
        }
        return hidden;
    }

    /** A copy that is safe to show or log, and so has no cause. */
    public WeirException hide(WeirException error) {
        return error.reworded(this::hide);
    }
}
