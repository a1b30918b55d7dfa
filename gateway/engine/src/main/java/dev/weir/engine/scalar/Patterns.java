package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;

/** {@code LIKE}, {@code SIMILAR TO} and regular expressions, turned from PostgreSQL's spelling into Java's. */
final class Patterns {
    private static final Pattern NAMED_CLASS = Pattern.compile("\\[:([a-z]+):]");
    private static final Pattern REFERENCE = Pattern.compile("\\\\([1-9&\\\\])");

    private Patterns() {}

    /** Keeps the pattern that was compiled last, since most calls have only one. */
    private static final class Compiler {
        private final BiFunction<String, String, String> toRegex;
        private String lastText = "";
        private String lastOption = "";
        private @Nullable Pattern compiled;

        Compiler(BiFunction<String, String, String> toRegex) {
            this.toRegex = toRegex;
        }

        Pattern compile(String text, String option) {
            if (compiled == null || !text.equals(lastText) || !option.equals(lastOption)) {
                try {
                    compiled = Pattern.compile(toRegex.apply(text, option));
                } catch (PatternSyntaxException e) {
                    throw invalid(text, e.getDescription().toLowerCase(Locale.ROOT));
                }
                lastText = text;
                lastOption = option;
            }
            return compiled;
        }
    }

    static Body matches(Call call) {
        boolean similar = call.variant().equals("SIMILAR");
        Compiler compiler = new Compiler((pattern, escape) -> fromWildcards(pattern, escape, similar));
        return a -> compiler.compile(a[1].toString(), a.length > 2 ? a[2].toString() : "\\")
                .matcher(a[0].toString())
                .matches();
    }

    private static String fromWildcards(String pattern, String escape, boolean similar) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw invalid(pattern, "its ESCAPE must be one character");
        }
        StringBuilder regex = new StringBuilder();
        int[] characters = pattern.codePoints().toArray();
        int brackets = 0;
        boolean inRun = false;
        for (int i = 0; i < characters.length; i++) {
            String character = Character.toString(characters[i]);
            if (character.equals(escape)) {
                if (++i == characters.length) {
                    throw invalid(pattern, "it ends in its escape character");
                }
                String next = Character.toString(characters[i]);
                regex.append(similar ? "\\" + next : Pattern.quote(next));
            } else if (brackets == 0 && character.equals("%")) {
                // LIKE's first match of a run is as good as any, and trying the others could take for ever.
                boolean last = pattern.indexOf('%', pattern.offsetByCodePoints(0, i + 1)) < 0
                        || !escape.isEmpty() && pattern.contains(escape + "%");
                regex.append(inRun ? ")" : "").append(similar || last ? ".*" : "(?>.*?");
                inRun = !similar && !last;
            } else if (brackets == 0 && character.equals("_")) {
                regex.append('.');
            } else if (similar && (brackets > 0 || "|*+?{},()[0123456789".contains(character))) {
                brackets += character.equals("[") ? 1 : character.equals("]") ? -1 : 0;
                regex.append(character);
            } else {
                regex.append(Pattern.quote(character));
            }
        }
        return similar ? fromPosix(regex.toString(), "") : "(?s)" + regex;
    }

    static Body regex() {
        Compiler compiler = new Compiler(Patterns::fromPosix);
        return a -> StringData.fromString(compiler.compile(a[0].toString(), "").pattern());
    }

    /** As in PostgreSQL, a dot matches a line's end, and classes hold the letters of every script. */
    private static String fromPosix(String pattern, String flags) {
        if (!StringUtils.containsOnly(flags, "gi")) {
            throw invalid(pattern, "its flags may only be g and i");
        }
        return (flags.contains("i") ? "(?sUi)" : "(?sU)")
                + NAMED_CLASS.matcher(pattern).replaceAll(name -> "\\\\p{" + name.group(1) + "}");
    }

    /** The place of the first match, in characters. Flink counts an emoji twice. */
    static Body place() {
        Compiler compiler = new Compiler(Patterns::fromPosix);
        return a -> {
            String text = a[0].toString();
            Matcher matcher = compiler.compile(a[1].toString(), "").matcher(text);
            return matcher.find() ? text.codePointCount(0, matcher.start()) + 1 : 0;
        };
    }

    static Body replace() {
        Compiler compiler = new Compiler(Patterns::fromPosix);
        return a -> {
            String flags = a[3].toString();
            String text = a[0].toString();
            Matcher matcher = compiler.compile(a[1].toString(), flags).matcher(text);
            StringBuilder result = new StringBuilder();
            boolean more = true;
            while (more && matcher.find()) {
                // Java finds an empty match between the halves of a character too.
                if (matcher.start() == text.length() || !Character.isLowSurrogate(text.charAt(matcher.start()))) {
                    matcher.appendReplacement(result, Matcher.quoteReplacement(filledIn(a[2].toString(), matcher)));
                    more = flags.contains("g");
                }
            }
            return StringData.fromString(matcher.appendTail(result).toString());
        };
    }

    private static String filledIn(String replacement, MatchResult match) {
        if (replacement.indexOf('\\') < 0) {
            return replacement;
        }
        return REFERENCE.matcher(replacement).replaceAll(reference -> {
            char name = reference.group(1).charAt(0);
            int group = name == '&' ? 0 : name - '0';
            String text = name == '\\' ? "\\" : group > match.groupCount() ? null : match.group(group);
            return text == null ? "" : Matcher.quoteReplacement(text);
        });
    }

    static WeirException invalid(String pattern, String reason) {
        return new WeirException(
                ErrorCode.INVALID_VALUE,
                "The pattern '" + ValueText.shown(pattern) + "' is not valid: " + reason + ".");
    }
}
