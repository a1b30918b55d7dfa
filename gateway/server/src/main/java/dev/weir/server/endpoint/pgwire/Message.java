package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** One message of the PostgreSQL protocol, which is written or read field by field. It lives on the heap. */
final class Message {
    /** A type byte and a length. */
    static final int HEADER_BYTES = 5;

    /** Keeps the bytes of statement and portal names as they are, whatever the client's encoding. */
    private static final Charset NAMES = StandardCharsets.ISO_8859_1;

    private final char type;
    private final ByteBuf body;

    Message(char type) {
        this(type, Unpooled.buffer(64));
    }

    /** Reads {@code body} in place. */
    Message(char type, ByteBuf body) {
        this.type = type;
        this.body = body;
    }

    char type() {
        return type;
    }

    /** The whole message, however much of it has been read. */
    ByteBuf encode() {
        int length = body.writerIndex();
        return Unpooled.buffer(HEADER_BYTES + length)
                .writeByte(type)
                .writeInt(Integer.BYTES + length)
                .writeBytes(body, 0, length);
    }

    Message putByte(int value) {
        body.writeByte(value);
        return this;
    }

    Message putShort(int value) {
        body.writeShort(value);
        return this;
    }

    Message putInt(int value) {
        body.writeInt(value);
        return this;
    }

    Message putBytes(byte[] bytes) {
        body.writeBytes(bytes);
        return this;
    }

    /** A NUL would end the field early, so it is replaced. */
    Message putText(String text, Charset charset) {
        body.writeCharSequence(text.replace('\0', '\uFFFD'), charset);
        return putByte(0);
    }

    Message putName(String name) {
        return putText(name, NAMES);
    }

    int size() {
        return body.writerIndex();
    }

    boolean hasMore() {
        return body.isReadable();
    }

    /** Whether that many whole names come next. */
    boolean hasNames(int count) {
        int next = body.readerIndex();
        for (int i = 0; i < count; i++) {
            next = body.indexOf(next, body.writerIndex(), (byte) 0) + 1;
            if (next == 0) {
                return false;
            }
        }
        return true;
    }

    char readByte() {
        return (char) need(1).readUnsignedByte();
    }

    int readShort() {
        return need(Short.BYTES).readUnsignedShort();
    }

    int readInt() {
        return need(Integer.BYTES).readInt();
    }

    String readText(Charset charset) {
        int length = body.bytesBefore((byte) 0);
        String text = need(length).readCharSequence(length, charset).toString();
        body.skipBytes(1);
        return text;
    }

    /** Refuses bytes that are not text, as PostgreSQL would. */
    String readValidText(Charset charset) {
        int start = body.readerIndex();
        String text = readText(charset);
        // Checking takes several copies, so it is done only where a byte may have been replaced.
        if (text.indexOf('\uFFFD') >= 0) {
            try {
                charset.newDecoder().decode(body.nioBuffer(start, body.readerIndex() - start));
            } catch (CharacterCodingException e) {
                throw new WeirException(ErrorCode.INVALID_VALUE, "The statement is not valid " + charset + " text.", e);
            }
        }
        return text;
    }

    String readName() {
        return readText(NAMES);
    }

    /** A length and that many bytes, or SQL's NULL. */
    byte @Nullable [] readValue() {
        int length = readInt();
        return length == -1 ? null : readBytes(length);
    }

    byte[] readRest() {
        return readBytes(body.readableBytes());
    }

    private byte[] readBytes(int length) {
        return ByteBufUtil.getBytes(need(length).readSlice(length));
    }

    /** The bytes that {@code reading} moves past. */
    byte[] readAround(Runnable reading) {
        int start = body.readerIndex();
        reading.run();
        return ByteBufUtil.getBytes(body, start, body.readerIndex() - start);
    }

    private ByteBuf need(int bytes) {
        if (bytes < 0 || body.readableBytes() < bytes) {
            throw new WeirException(ErrorCode.PROTOCOL_VIOLATION, "A message ended before its last field.");
        }
        return body;
    }
}
