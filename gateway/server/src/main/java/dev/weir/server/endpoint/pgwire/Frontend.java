package dev.weir.server.endpoint.pgwire;

import java.nio.charset.Charset;
import java.util.List;

/** The messages that a client sends. */
final class Frontend {
    static final char BIND = 'B';
    static final char CLOSE = 'C';
    static final char COPY_DATA = 'd';
    static final char COPY_DONE = 'c';
    static final char COPY_FAIL = 'f';
    static final char DESCRIBE = 'D';
    static final char EXECUTE = 'E';
    static final char FLUSH = 'H';
    static final char FUNCTION_CALL = 'F';
    static final char PARSE = 'P';
    static final char PASSWORD = 'p';
    static final char QUERY = 'Q';
    static final char SYNC = 'S';
    static final char TERMINATE = 'X';

    /** What a Describe or a Close applies to. */
    static final char STATEMENT = 'S';

    static final char PORTAL = 'P';

    /** The first message has no type. It starts with one of these codes, or with a protocol version. */
    static final int CANCEL_REQUEST = 80877102;

    static final int TLS_REQUEST = 80877103;
    static final int GSS_REQUEST = 80877104;

    private Frontend() {}

    /** Whether a message needs no Sync to be answered with Ready, unless it stands in a batch that has failed. */
    static boolean getsReady(char type) {
        return type == QUERY || type == FUNCTION_CALL;
    }

    static Message query(String sql, Charset charset) {
        return new Message(QUERY).putText(sql, charset);
    }

    static Message parse(String name, String sql, List<Integer> parameterTypes, Charset charset) {
        Message parse = new Message(PARSE).putName(name).putText(sql, charset).putShort(parameterTypes.size());
        parameterTypes.forEach(parse::putInt);
        return parse;
    }

    /** @param parameters the formats and values, encoded; likewise {@code resultFormats} */
    static Message bind(String portal, String statement, byte[] parameters, byte[] resultFormats) {
        return new Message(BIND)
                .putName(portal)
                .putName(statement)
                .putBytes(parameters)
                .putBytes(resultFormats);
    }

    static byte[] noParameters() {
        return new byte[2 * Short.BYTES];
    }

    static byte[] textResults() {
        return new byte[Short.BYTES];
    }

    static Message describeStatement(String name) {
        return new Message(DESCRIBE).putByte(STATEMENT).putName(name);
    }

    static Message closeStatement(String name) {
        return new Message(CLOSE).putByte(STATEMENT).putName(name);
    }

    static Message execute(String portal) {
        return new Message(EXECUTE).putName(portal).putInt(0);
    }

    static Message flush() {
        return new Message(FLUSH);
    }

    static Message sync() {
        return new Message(SYNC);
    }
}
