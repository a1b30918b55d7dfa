package dev.weir.server.pgwire;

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
    static final char ERROR = 'E';
    static final char NO_DATA = 'n';
    static final char NOTICE = 'N';
    static final char NOTIFICATION = 'A';
    static final char PARAMETER_STATUS = 'S';
    static final char PARSE_COMPLETE = '1';
    static final char READY = 'Z';

    /** What a Ready message says of the transaction. */
    static final char IDLE = 'I';

    static final char IN_TRANSACTION = 'T';
    static final char IN_FAILED_TRANSACTION = 'E';

    private Backend() {}

    static Message ready(char transactionStatus) {
        return new Message(READY).putByte(transactionStatus);
    }

    static Message commandComplete(String tag) {
        return new Message(COMMAND_COMPLETE).putText(tag, StandardCharsets.US_ASCII);
    }
}
