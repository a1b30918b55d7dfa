package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.WeirException;

/** An error as one text, since Flink's protocol has no fields for it. Clients print the innermost cause's message. */
final class RestError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RestError(WeirException error) {
        super(textOf(error), null, false, false);
    }

    private static String textOf(WeirException error) {
        WeirException.Position place = error.position();
        return error.getMessage()
                + " (SQLSTATE " + error.code().sqlState()
                + (place == null ? "" : ", line " + place.line() + ", column " + place.column()) + ")"
                + (error.detail() == null ? "" : "\nDetail: " + error.detail())
                + (error.hint() == null ? "" : "\nHint: " + error.hint());
    }
}
