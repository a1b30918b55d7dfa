package dev.weir.server.endpoint.pgwire;

import static java.util.stream.Collectors.toSet;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches text from a client's session unchanged, whatever its encoding and search path. */
final class HexText {
    private HexText() {}

    static String encode(String expression) {
        return "pg_catalog.encode(pg_catalog.convert_to((" + expression + ")::pg_catalog.text, 'UTF8'), 'hex')";
    }

    static String decode(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }

    /** Texts with commas between, or NULL for none. */
    static Set<String> decodeAll(@Nullable String list) {
        return list == null
                ? Set.of()
                : Stream.of(list.split(",", -1)).map(HexText::decode).collect(toSet());
    }
}
