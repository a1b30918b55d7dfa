package dev.weir.engine.format;

import dev.weir.engine.format.value.Spellings;
import java.util.List;
import java.util.Map;

/** The JSON options. Rows name their own fields, so every file and message has the same layout. */
record JsonFormat(JsonNames names, Spellings spellings, boolean requiresFields) implements Format, Layout {

    static JsonFormat of(FormatOptions options, Spellings spellings, Columns columns, boolean ignoresParseErrors) {
        boolean requiresFields = options.flag("fail-on-missing-field");
        if (requiresFields && ignoresParseErrors) {
            throw options.conflict("fail-on-missing-field", "ignore-parse-errors");
        }
        // Both standards are always read. The rest only matter for writing, or to Flink's own parser.
        options.choice("timestamp-format.standard", Map.of("SQL", true, "ISO-8601", true));
        options.choice("map-null-key.mode", Map.of("FAIL", true, "DROP", true, "LITERAL", true));
        options.text("map-null-key.literal");
        options.flag("encode.decimal-as-plain-number");
        options.flag("encode.ignore-null-fields");
        options.flag("decode.json-parser.enabled");
        return new JsonFormat(new JsonNames(columns.declared().getFieldNames()), spellings, requiresFields);
    }

    @Override
    public Layout messageLayout() {
        return this;
    }

    @Override
    public Preamble readPreamble(String file, Chunk head) {
        return new Preamble(this, head.from(), 0, List.of(), null);
    }

    @Override
    public RowScanner newScanner(int[] slots) {
        return new JsonScanner(names, slots, spellings.prefix());
    }

    @Override
    public boolean needsLineEnds() {
        return false;
    }

    @Override
    public Syntax newSyntax() {
        return new JsonSyntax(spellings, requiresFields);
    }
}
