package dev.weir.server.endpoint.console;

import com.sun.net.httpserver.Headers;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Keeps other sites out. The first defence is that there is no cookie: the page holds its session's token in storage
 * that only its own origin can read, whereas a cookie would also go to every other port of the host.
 */
final class SiteGuard {
    /** Inline styles are for CodeMirror, which writes its own style sheet. */
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; connect-src 'self';"
            + " img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none';"
            + " frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types lit-html";

    private final Pattern hosts;

    /** On a loopback address, a request under any other name comes from a site that pointed its name here. */
    SiteGuard(String host, boolean loopback) {
        hosts = Pattern.compile(
                loopback ? "(localhost|127(\\.\\d+){3}|\\[::1]|" + Pattern.quote(host) + ")(:\\d+)?" : ".*",
                Pattern.CASE_INSENSITIVE);
    }

    static void protect(Headers response) {
        response.set("Content-Security-Policy", CONTENT_POLICY);
        response.set("Cross-Origin-Opener-Policy", "same-origin");
        response.set("Cross-Origin-Resource-Policy", "same-origin");
        response.set("X-Content-Type-Options", "nosniff");
        response.set("Cache-Control", "no-store");
    }

    void check(Request request) {
        String host = Objects.requireNonNullElse(request.header("Host"), "");
        if (!hosts.matcher(host).matches()) {
            throw new WeirException(
                            ErrorCode.PERMISSION_DENIED, "Weir listens on this machine only, and not under that name.")
                    .withHint("Use localhost, have the proxy send Host: localhost, or start Weir with another --host.");
        }
        // Other sites may link to the page itself.
        if (!request.path().equals("/") && comesFromAnotherSite(request, host)) {
            throw new WeirException(ErrorCode.PERMISSION_DENIED, "Requests from other sites are refused.");
        }
    }

    /** Browsers send Sec-Fetch-Site only to HTTPS and to localhost. Other clients send neither header. */
    private static boolean comesFromAnotherSite(Request request, String host) {
        String site = request.header("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        String origin = request.header("Origin");
        return origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host);
    }
}
