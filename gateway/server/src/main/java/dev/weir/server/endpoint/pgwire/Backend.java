package dev.weir.server.endpoint.pgwire;

import java.nio.charset.StandardCharsets;

/** The messages that a server sends. */
final class Backend {
    static final char AUTHENTICATION = 'R';
    static final char BIND_COMPLETE = '2';
    static final char CANCEL_KEY = 'K';
    static final char CLOSE_COMPLETE = '3';
    static final char COMMAND_COMPLETE = 'C';
    static final char COPY_IN = 'G';
    static final char DATA_ROW = 'D';
    static final char EMPTY_QUERY = 'I';
    static final char ERROR = 'E';
    static final char NO_DATA = 'n';
    static final char NOTICE = 'N';
    static final char NOTIFICATION = 'A';
    static final char PARAMETER_STATUS = 'S';
    static final char PARSE_COMPLETE = '1';
    static final char PORTAL_SUSPENDED = 's';
    static final char READY = 'Z';
    static final char ROW_DESCRIPTION = 'T';

    /** What a Ready message says of the transaction. */
    static final char IDLE = 'I';

    static final char IN_TRANSACTION = 'T';
    static final char IN_FAILED_TRANSACTION = 'E';

    private Backend() {}

    /** Whether it is the last reply to a Parse, Bind, Describe, Execute or Close that has succeeded. */
    static boolean completes(char type) {
        return switch (type) {
            case PARSE_COMPLETE,
                    BIND_COMPLETE,
                    CLOSE_COMPLETE,
                    ROW_DESCRIPTION,
                    NO_DATA,
                    COMMAND_COMPLETE,
                    EMPTY_QUERY,
                    PORTAL_SUSPENDED -> true;
            default -> false;
        };
    }

    static Message ready(char transactionStatus) {
        return new Message(READY).putByte(transactionStatus);
    }

    static Message commandComplete(String tag) {
        return new Message(COMMAND_COMPLETE).putText(tag, StandardCharsets.US_ASCII);
    }
}
