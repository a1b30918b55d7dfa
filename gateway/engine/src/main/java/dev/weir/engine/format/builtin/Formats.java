package dev.weir.engine.format.builtin;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.Format.Use;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.change.ChangeFormat;
import dev.weir.engine.format.csv.CsvFormat;
import dev.weir.engine.format.json.JsonFormat;
import dev.weir.engine.format.raw.RawFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.shaded.guava33.com.google.common.collect.ImmutableMap;
import org.apache.flink.table.types.DataType;

/** The list of formats, and how a table's options name one. */
public final class Formats {
    private static final Map<String, Format> BY_NAME = ImmutableMap.<String, Format>builder()
            .put("csv", new CsvFormat())
            .put("json", new JsonFormat())
            .put("raw", new RawFormat())
            .put("canal-json", ChangeFormat.CANAL)
            .put("debezium-json", ChangeFormat.DEBEZIUM)
            .put("maxwell-json", ChangeFormat.MAXWELL)
            .put("ogg-json", ChangeFormat.GOLDEN_GATE)
            .build();

    public static final List<String> NAMES = List.copyOf(BY_NAME.keySet());

    private Formats() {}

    /** @param withChanges false where only plain rows will do, as in a message's key */
    public static List<String> names(Use use, boolean withChanges) {
        return BY_NAME.entrySet().stream()
                .filter(format -> format.getValue().supports(use)
                        && (withChanges || !format.getValue().holdsChanges()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Empty if a table's options name no format that is on the list. */
    public static Optional<Format> in(Map<String, String> options) {
        return Optional.ofNullable(BY_NAME.get(nameIn(options)));
    }

    /** @throws WeirException if an option or a column's type is not valid for the format */
    public static Decoder decoder(Use use, Map<String, String> given, Decoder.Request request) {
        Format format = in(given)
                .filter(named -> named.supports(use))
                .orElseThrow(() -> new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The option 'format' must be one of '" + String.join("', '", names(use, true)) + "'."));
        int columns = request.declared().getFieldCount();
        if (columns > Limits.COLUMNS) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The stream has " + columns + " columns; the limit is " + Limits.COLUMNS + ".");
        }
        FormatOptions options = optionsIn(given);
        options.ignoresParseErrors();
        Decoder decoder = format.decoder(options, request);
        options.refuseUnknown(Formats::isOption);
        return decoder;
    }

    /** Empty if a table's options name no format. */
    public static String nameIn(Map<String, String> options) {
        return options.getOrDefault("format", options.getOrDefault("value.format", ""));
    }

    /** The format's own options. */
    public static FormatOptions optionsIn(Map<String, String> options) {
        return new FormatOptions(options, (options.containsKey("format") ? "" : "value.") + nameIn(options) + ".");
    }

    /** Whether the option belongs to some format of values, which then checks it. */
    public static boolean isOption(String key) {
        return NAMES.stream().anyMatch(name -> key.startsWith(name + ".") || key.startsWith("value." + name + "."));
    }

    public static boolean holdsChanges(Map<String, String> options) {
        return in(options).map(Format::holdsChanges).orElse(false);
    }

    /** See {@link Format#metadata}. */
    public static Map<String, DataType> metadata(Map<String, String> options) {
        return in(options).map(format -> format.metadata(optionsIn(options))).orElse(Map.of());
    }
}
