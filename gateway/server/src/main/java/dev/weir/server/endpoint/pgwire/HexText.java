package dev.weir.server.endpoint.pgwire;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Fetches text from a client's session unchanged, whatever its encoding and search path. */
final class HexText {
    private HexText() {}

    static String encode(String expression) {
        return "pg_catalog.encode(pg_catalog.convert_to((" + expression + ")::pg_catalog.text, 'UTF8'), 'hex')";
    }

    static String decode(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }
}
