package dev.weir.engine.format.csv;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.csv.DeclaredCsv.Header;
import dev.weir.engine.format.text.TextDecoder;
import dev.weir.engine.format.text.WantedColumns;
import dev.weir.engine.format.value.Spellings;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;

/** Reads the options of {@code 'format' = 'csv'}. */
public final class CsvFormat implements Format {
    @Override
    public Decoder decoder(FormatOptions options, Decoder.Request request) {
        Spellings spellings = Spellings.of(options, request.zone());
        WantedColumns columns = new WantedColumns(request.declared(), request.wanted());
        String declared = options.text("field-delimiter");
        List<String> separators =
                declared == null ? List.of(",", ";", "\t", "|") : List.of(separator(options, declared));
        int quote = mark(options, "quote-character", '"');
        if (options.flag("disable-quote-character")) {
            if (options.text("quote-character") != null) {
                throw options.conflict("quote-character", "disable-quote-character");
            }
            quote = CsvDialect.NONE;
        }
        int escape = mark(options, "escape-character", CsvDialect.NONE);
        if (separators.get(0).charAt(0) == quote || separators.get(0).charAt(0) == escape) {
            throw options.invalid("field-delimiter", "a character other than the quote and the escape character");
        }
        String elementSeparator = options.text("array-element-delimiter");
        if (elementSeparator != null && elementSeparator.isEmpty()) {
            throw options.invalid("array-element-delimiter", "at least one character");
        }
        // Only matters for writing.
        options.flag("write-bigdecimal-in-scientific-notation");
        CsvDialect dialect = new CsvDialect(
                separators.get(0),
                quote,
                escape == quote ? CsvDialect.NONE : escape,
                options.flag("allow-comments"),
                false,
                elementSeparator == null ? ";" : elementSeparator,
                options.text("null-literal"));
        Header header = options.choice("header", Map.of("auto", Header.AUTO, "skip", Header.SKIP, "none", Header.NONE));
        return new TextDecoder(
                request,
                new DeclaredCsv(
                        dialect,
                        separators,
                        header == null ? Header.AUTO : header,
                        spellings,
                        columns,
                        options.ignoresParseErrors()));
    }

    @Override
    public boolean escapesNestedText() {
        return false;
    }

    private static String separator(FormatOptions options, String declared) {
        String separator;
        try {
            separator = declared.length() == 1 ? declared : StringEscapeUtils.unescapeJava(declared);
        } catch (IllegalArgumentException e) {
            separator = declared;
        }
        if (separator.length() != 1 || separator.equals("\n") || separator.equals("\r")) {
            throw options.invalid("field-delimiter", "one character other than a line break, such as ';' or '\\t'");
        }
        return separator;
    }

    private static int mark(FormatOptions options, String name, int fallback) {
        String text = options.text(name);
        if (text != null && (text.length() != 1 || text.charAt(0) <= ' ' || text.charAt(0) > '~')) {
            throw options.invalid(name, "one visible ASCII character");
        }
        return text == null ? fallback : text.charAt(0);
    }
}
