package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.postgresql.Driver;
import org.postgresql.jdbcurlresolver.PgPassParser;

/** Reads the value of {@code --postgres}: a JDBC URL, a libpq URI, or libpq's {@code key=value} pairs. */
public final class PostgresUrl {
    /** The file of certificate authorities that libpq and pgJDBC use if none is named. */
    public static final String DEFAULT_AUTHORITY = System.getProperty("user.home") + "/.postgresql/root.crt";

    private static final Pattern URI =
            Pattern.compile("(?<jdbc>jdbc:)?postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/?]*))?@)?"
                    + "(?<host>\\[[^]]+]|[^:/?,]*)(?::(?<port>\\d+))?(?:/(?<dbname>[^?]*))?(?:\\?(?<query>.*))?");
    private static final Pattern PAIR =
            Pattern.compile("\\G\\s*(\\w+)\\s*=\\s*(?:'((?:[^'\\\\]|\\\\.)*+)'|(\\S+))\\s*");

    private PostgresUrl() {}

    /** @param environment supplies what the URL leaves out, under libpq's names such as {@code PGPASSWORD} */
    public static PostgresAddress parse(String text, Map<String, String> environment) {
        Map<String, String> parts;
        try {
            parts = text.contains("://") ? partsOfUri(text) : partsOfPairs(text);
        } catch (IllegalArgumentException badEscape) {
            throw unreadable();
        }
        String user = take(parts, "user", environment.getOrDefault("PGUSER", System.getProperty("user.name")));
        String host = take(parts, "host", environment.getOrDefault("PGHOST", "localhost"));
        String port = take(parts, "port", environment.getOrDefault("PGPORT", "5432"));
        String database = take(parts, "dbname", environment.getOrDefault("PGDATABASE", user));
        String password = take(parts, "password", environment.getOrDefault("PGPASSWORD", ""));
        if (password.isEmpty()) {
            password = Objects.requireNonNullElse(PgPassParser.getPassword(host, port, database, user), "");
        }
        if (host.contains(",")) {
            throw unreadable();
        }
        if (host.startsWith("/")) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Weir reaches PostgreSQL over TCP, not a Unix socket.")
                    .withHint("Give a host name, such as localhost.");
        }
        String query = LibpqSettings.toJdbc(parts, environment).entrySet().stream()
                .map(part -> part.getKey() + "=" + encode(part.getValue()))
                .collect(Collectors.joining("&"));
        String url = jdbc(host, port, database) + (query.isEmpty() ? "" : "?" + query);
        if (Driver.parseURL(url, null) == null) {
            throw unreadable();
        }
        return new PostgresAddress(url, user, password);
    }

    public static String jdbc(String host, String port, String database) {
        String bracketed = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
        return "jdbc:postgresql://" + bracketed + ":" + port + "/" + encode(database);
    }

    /** The URL's parts and settings, under the names of pgJDBC's {@code PGProperty}. */
    public static Properties settingsOf(PostgresAddress address) {
        return Objects.requireNonNull(Driver.parseURL(address.url(), null));
    }

    private static Map<String, String> partsOfUri(String text) {
        Matcher uri = URI.matcher(text);
        if (!uri.matches()) {
            throw unreadable();
        }
        Map<String, String> parts = new LinkedHashMap<>();
        for (String name : new String[] {"user", "password", "host", "port", "dbname"}) {
            String value = uri.group(name);
            if (value != null && !value.isEmpty()) {
                parts.put(name, decode(value, false));
            }
        }
        for (String pair : Objects.requireNonNullElse(uri.group("query"), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            if (!pair.isEmpty()) {
                parts.put(sides[0], sides.length == 1 ? "" : decode(sides[1], uri.group("jdbc") != null));
            }
        }
        return parts;
    }

    private static Map<String, String> partsOfPairs(String text) {
        Map<String, String> parts = new LinkedHashMap<>();
        int end = -1;
        for (Matcher pair = PAIR.matcher(text); pair.find(); end = pair.end()) {
            parts.put(
                    pair.group(1),
                    Objects.requireNonNullElse(pair.group(2), pair.group(3)).replaceAll("\\\\(.)", "$1"));
        }
        if (end != text.length()) {
            throw unreadable();
        }
        return parts;
    }

    private static String take(Map<String, String> parts, String name, String otherwise) {
        return Objects.requireNonNullElse(parts.remove(name), otherwise);
    }

    private static String decode(String text, boolean plusIsSpace) {
        return URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    /** Does not repeat the text, which may hold a password. */
    private static WeirException unreadable() {
        return new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The value of --postgres is not the address of one PostgreSQL server.")
                .withHint("Write postgresql://user:password@host:5432/database, or a JDBC URL.");
    }
}
