package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.KeepAliveSockets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/**
 * Turns libpq's settings into pgJDBC's, which would ignore any that it does not know. One that can't be followed is
 * refused, since it may be all that protects the connection.
 */
final class LibpqSettings {
    private static final String ANY = "(?s).*";
    private static final String NUMBER = "\\d{1,4}";
    private static final Set<String> WEAK_MODES = Set.of("allow", "prefer");

    /**
     * @param variable the environment's name for it, or empty
     * @param allowed the values that Weir can follow
     * @param jdbc its name in the JDBC URL; null if those values ask for what pgJDBC does anyway
     */
    private record Setting(
            String name,
            String variable,
            String allowed,
            @Nullable String jdbc,
            UnaryOperator<String> value) {}

    private static final List<Setting> SETTINGS = List.of(
            same("sslmode", "PGSSLMODE", "disable|allow|prefer|require|verify-ca|verify-full", PGProperty.SSL_MODE),
            new Setting("requiressl", "PGREQUIRESSL", "0|1", "sslmode", on -> on.equals("1") ? "require" : "prefer"),
            same("sslrootcert", "PGSSLROOTCERT", ANY, PGProperty.SSL_ROOT_CERT),
            same("sslcert", "PGSSLCERT", ANY, PGProperty.SSL_CERT),
            same("sslkey", "PGSSLKEY", ANY, PGProperty.SSL_KEY),
            same("sslpassword", "", ANY, PGProperty.SSL_PASSWORD),
            same("sslnegotiation", "PGSSLNEGOTIATION", "postgres|direct", PGProperty.SSL_NEGOTIATION),
            same("channel_binding", "PGCHANNELBINDING", "disable|prefer|require", PGProperty.CHANNEL_BINDING),
            same("require_auth", "PGREQUIREAUTH", ANY, PGProperty.REQUIRE_AUTH),
            // Clients' connections through Weir could not have GSS encryption.
            same("gssencmode", "PGGSSENCMODE", "disable|prefer", PGProperty.GSS_ENC_MODE),
            same("krbsrvname", "PGKRBSRVNAME", ANY, PGProperty.KERBEROS_SERVER_NAME),
            same("gsslib", "PGGSSLIB", "auto|gssapi|sspi", PGProperty.GSS_LIB),
            same("connect_timeout", "PGCONNECT_TIMEOUT", NUMBER, PGProperty.CONNECT_TIMEOUT),
            same("application_name", "PGAPPNAME", ANY, PGProperty.APPLICATION_NAME),
            same("fallback_application_name", "", ANY, PGProperty.APPLICATION_NAME),
            same("options", "PGOPTIONS", ANY, PGProperty.OPTIONS),
            new Setting(
                    "target_session_attrs",
                    "PGTARGETSESSIONATTRS",
                    "any|read-write|primary",
                    PGProperty.TARGET_SERVER_TYPE.getName(),
                    kind -> kind.equals("any") ? kind : "primary"),
            new Setting(
                    "keepalives", "", "0|1", PGProperty.TCP_KEEP_ALIVE.getName(), on -> String.valueOf(on.equals("1"))),
            only("client_encoding", "PGCLIENTENCODING", "auto|UTF8|UTF-8|utf8|utf-8"),
            only("load_balance_hosts", "PGLOADBALANCEHOSTS", "disable|random"),
            only("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", "TLSv1|TLSv1.1|TLSv1.2"),
            only("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", "TLSv1.3"),
            only("sslcompression", "PGSSLCOMPRESSION", "0"),
            only("sslsni", "PGSSLSNI", "1"),
            only("sslcertmode", "PGSSLCERTMODE", "allow"),
            only("gssdelegation", "PGGSSDELEGATION", "0"),
            only("min_protocol_version", "PGMINPROTOCOLVERSION", "3.0"),
            only("max_protocol_version", "PGMAXPROTOCOLVERSION", "3.0|3.2|latest"),
            only("tcp_user_timeout", "", "0"),
            only("replication", "", ""),
            only("hostaddr", "PGHOSTADDR", ""),
            only("service", "PGSERVICE", ""),
            only("passfile", "", ""),
            only("requirepeer", "PGREQUIREPEER", ""),
            only("sslcrl", "PGSSLCRL", ""),
            only("sslcrldir", "PGSSLCRLDIR", ""));

    private LibpqSettings() {}

    /** @param given libpq's settings and pgJDBC's own, which come before the environment's */
    static Map<String, String> toJdbc(Map<String, String> given, Map<String, String> environment) {
        Map<String, String> jdbc = new LinkedHashMap<>();
        given.forEach((name, value) -> {
            if (SETTINGS.stream().noneMatch(setting -> setting.name().equals(name))) {
                jdbc.put(name, checked(name, value));
            }
        });
        SETTINGS.forEach(setting -> add(jdbc, setting, setting.name(), given));
        // In a JDBC URL, "ssl" is an sslmode of its own.
        if (jdbc.containsKey(PGProperty.SSL.getName()) && !"false".equals(jdbc.get(PGProperty.SSL.getName()))) {
            jdbc.putIfAbsent(PGProperty.SSL_MODE.getName(), "verify-full");
        }
        SETTINGS.stream()
                .filter(setting -> !given.containsKey(setting.name()))
                .forEach(setting -> add(jdbc, setting, setting.variable(), environment));
        settleTls(jdbc);
        return jdbc;
    }

    private static void add(Map<String, String> jdbc, Setting setting, String name, Map<String, String> source) {
        String value = source.getOrDefault(name, "");
        if (value.isEmpty()) {
            return;
        }
        if (!value.matches(setting.allowed())) {
            boolean never = setting.allowed().isEmpty();
            String values = setting.allowed().equals(NUMBER)
                    ? "a whole number"
                    : "one of: " + setting.allowed().replace("|", ", ");
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "Weir cannot follow " + name + (never ? "" : "=" + value) + " in connecting to PostgreSQL.")
                    .withHint(never ? "Leave it out." : "Leave it out, or make it " + values + ".");
        }
        if (setting.jdbc() != null) {
            jdbc.putIfAbsent(setting.jdbc(), setting.value().apply(value));
        }
    }

    private static String checked(String name, String value) {
        if (KeepAliveSockets.DEFAULTS.containsKey(name)) {
            if (!value.matches(NUMBER)) {
                throw new WeirException(ErrorCode.INVALID_OPTION, name + " in --postgres must be a whole number.");
            }
        } else if (PGProperty.forName(name) == null) {
            throw new WeirException(
                            ErrorCode.INVALID_OPTION, "Weir does not know the setting \"" + name + "\" in --postgres.")
                    .withHint(Suggestions.didYouMean(
                            name, SETTINGS.stream().map(Setting::name).toList()));
        }
        return value;
    }

    /** Spells out what libpq would imply, so that clients' connections through Weir follow it too. */
    private static void settleTls(Map<String, String> jdbc) {
        String name = PGProperty.SSL_MODE.getName();
        String authority = jdbc.get(PGProperty.SSL_ROOT_CERT.getName());
        if ("system".equals(authority)) {
            if (!jdbc.computeIfAbsent(name, absent -> "verify-full").equals("verify-full")) {
                throw new WeirException(ErrorCode.INVALID_OPTION, "sslrootcert=system needs sslmode=verify-full.");
            }
            jdbc.remove(PGProperty.SSL_ROOT_CERT.getName());
            jdbc.put(PGProperty.SSL_FACTORY.getName(), DefaultJavaSSLFactory.class.getName());
        }
        if ("require".equals(jdbc.get(PGProperty.CHANNEL_BINDING.getName()))
                && WEAK_MODES.contains(jdbc.getOrDefault(name, "prefer"))) {
            jdbc.put(name, "require");
        }
        if ("require".equals(jdbc.get(name))
                && Files.exists(Path.of(Objects.requireNonNullElse(authority, PostgresUrl.DEFAULT_AUTHORITY)))) {
            jdbc.put(name, "verify-ca");
        }
    }

    private static Setting same(String name, String variable, String allowed, PGProperty property) {
        return new Setting(name, variable, allowed, property.getName(), UnaryOperator.identity());
    }

    private static Setting only(String name, String variable, String allowed) {
        return new Setting(name, variable, allowed, null, UnaryOperator.identity());
    }
}
