package dev.weir.engine.format.json;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.text.TextDecoder;
import dev.weir.engine.format.value.Spellings;
import java.time.ZoneId;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/** Reads the options of {@code 'format' = 'json'}. */
public final class JsonFormat implements Format {
    /** For JSON that is no stream's own, such as PostgreSQL's. Its values are read and checked as a stream's are. */
    public static Decoder decoderOf(RowType columns, ZoneId zone, Map<String, String> given) {
        FormatOptions options = new FormatOptions(given, "json.");
        return new JsonFormat().decoder(options, Decoder.Request.allOf(columns, zone));
    }

    @Override
    public TextDecoder decoder(FormatOptions options, Decoder.Request request) {
        boolean requiresFields = options.flag("fail-on-missing-field");
        if (requiresFields && options.ignoresParseErrors()) {
            throw options.conflict("fail-on-missing-field", "ignore-parse-errors");
        }
        // Both standards are always read. The rest only matter for writing, or to Flink's own parser.
        options.choice("timestamp-format.standard", Map.of("SQL", true, "ISO-8601", true));
        options.choice("map-null-key.mode", Map.of("FAIL", true, "DROP", true, "LITERAL", true));
        options.text("map-null-key.literal");
        options.flag("encode.decimal-as-plain-number");
        options.flag("encode.ignore-null-fields");
        options.flag("decode.json-parser.enabled");

        JsonNames names = new JsonNames(request.declared().getFieldNames());
        return new TextDecoder(request, new JsonLayout(names, Spellings.of(options, request.zone()), requiresFields));
    }
}
