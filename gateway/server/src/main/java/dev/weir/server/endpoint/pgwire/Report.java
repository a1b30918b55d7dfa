package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fields of an error or a notice. */
final class Report implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(Report.class);

    private static final char SEVERITY = 'S';
    private static final char PLAIN_SEVERITY = 'V';
    private static final char SQLSTATE = 'C';
    private static final char MESSAGE = 'M';
    private static final char DETAIL = 'D';
    private static final char HINT = 'H';
    private static final char POSITION = 'P';

    /** Ends the statement in hand, and carries what the client is told. */
    static final class Raised extends RuntimeException {
        private static final long serialVersionUID = 1L;
        final Report report;

        Raised(Report report) {
            super(report.fields.get(MESSAGE), null, false, false);
            this.report = report;
        }
    }

    private final Map<Character, String> fields = new LinkedHashMap<>();

    private Report() {}

    private Report(String severity, String sqlState, String message) {
        set(SEVERITY, severity)
                .set(PLAIN_SEVERITY, severity)
                .set(SQLSTATE, sqlState)
                .set(MESSAGE, message);
    }

    static Report notice(String text) {
        return new Report("NOTICE", "00000", text);
    }

    static Report error(String sqlState, String message) {
        return new Report("ERROR", sqlState, message);
    }

    static Report of(Throwable failure) {
        if (failure instanceof Raised raised) {
            return raised.report;
        }
        if (failure instanceof OutOfMemoryError) {
            return of(StatementMemory.exhausted());
        }
        WeirException known = failure instanceof WeirException weir
                ? weir
                : new WeirException(ErrorCode.INTERNAL, "Weir failed unexpectedly.", failure)
                        .withHint("The log in Weir's home has more.");
        if (known.code().fault() == ErrorCode.Fault.USER) {
            LOG.debug("A statement failed", known);
        } else {
            LOG.warn("A statement failed", known);
        }
        return error(known.code().sqlState(), known.getMessage())
                .set(HINT, known.hint())
                .set(DETAIL, known.detail());
    }

    static Report read(Message message, Charset charset) {
        Report report = new Report();
        for (char field = message.readByte(); field != 0; field = message.readByte()) {
            report.set(field, message.readText(charset));
        }
        return report;
    }

    /** Tells the client that its connection ends here. */
    Report fatal() {
        return set(SEVERITY, "FATAL").set(PLAIN_SEVERITY, "FATAL");
    }

    boolean isFatal() {
        return "FATAL".equals(fields.get(PLAIN_SEVERITY));
    }

    /** Points at {@code offset} in the text that the client sent. */
    Report at(String text, int offset) {
        return set(POSITION, Integer.toString(text.codePointCount(0, offset) + 1));
    }

    /** Corrects the position in an error about the part of {@code text} that starts at {@code offset}. */
    Report within(String text, int offset) {
        fields.computeIfPresent(
                POSITION,
                (field, position) -> Integer.toString(Integer.parseInt(position) + text.codePointCount(0, offset)));
        return this;
    }

    /** For an error about text that the client never saw. */
    Report withoutPosition() {
        fields.remove(POSITION);
        return this;
    }

    Message toMessage(Charset charset) {
        Message message = new Message("NOTICE".equals(fields.get(PLAIN_SEVERITY)) ? Backend.NOTICE : Backend.ERROR);
        fields.forEach((field, value) -> message.putByte(field).putText(value, charset));
        return message.putByte(0);
    }

    private Report set(char field, @Nullable String value) {
        if (value != null) {
            fields.put(field, value);
        }
        return this;
    }
}
