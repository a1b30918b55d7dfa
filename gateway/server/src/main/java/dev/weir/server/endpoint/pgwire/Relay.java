package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;

/**
 * Carries one direction of a connection. It reads each message's header and asks a {@link Policy} what to do. Runs of
 * passing messages go on as the bytes that they came in, whole or not, and reading stops while the far side is slow.
 */
final class Relay extends ChannelInboundHandlerAdapter {
    /** A held connection still reads this much, which is how its closing is noticed. */
    private static final int READ_AHEAD_BYTES = 64 * 1024;

    enum Action {
        PASS,
        DROP,
        /** Hand the whole message to {@link Policy#take} instead of passing it. */
        TAKE,
        /** Ask again once the whole message is here. */
        READ_WHOLE,
        /** Ask again after {@link #resume}. */
        HOLD
    }

    interface Policy {
        /** @param message valid only during the call, and complete only if {@code whole} */
        Action decide(char type, int length, boolean whole, Body message);

        void take(Message message);

        void failed(Throwable cause);

        void closed();
    }

    /** Makes a view of the message only if the policy asks for one. */
    interface Body {
        Message view();
    }

    private final Channel from;
    private final Channel to;
    private final Policy policy;
    private final Body body = this::view;
    private ByteBuf unread = Unpooled.EMPTY_BUFFER;
    private int position;
    private long leftOfMessage;
    private boolean dropping;
    private boolean held;
    private boolean busy;

    /** Both channels must share an event loop. */
    Relay(Channel from, Channel to, Policy policy) {
        this.from = from;
        this.to = to;
        this.policy = policy;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        int scanned = position - unread.readerIndex();
        unread = ByteToMessageDecoder.MERGE_CUMULATOR.cumulate(context.alloc(), unread, (ByteBuf) bytes);
        position = unread.readerIndex() + scanned;
        resume();
    }

    void resume() {
        if (busy) {
            return;
        }
        busy = true;
        try {
            held = false;
            boolean progressed = true;
            while (progressed && position < unread.writerIndex()) {
                progressed = leftOfMessage > 0 ? continueMessage() : startMessage();
            }
            passScanned();
            to.flush();
        } catch (RuntimeException | OutOfMemoryError e) {
            discard();
            policy.failed(e);
        } finally {
            busy = false;
        }
        if (!unread.isReadable() || !from.isActive()) {
            discard();
        }
        from.config().setAutoRead(to.isWritable() && !(held && unread.isReadable(READ_AHEAD_BYTES)));
    }

    private boolean startMessage() {
        if (unread.writerIndex() - position < Message.HEADER_BYTES) {
            return false;
        }
        int length = bodyLength();
        if (length < 0 || length > Integer.MAX_VALUE - Message.HEADER_BYTES) {
            throw new WeirException(ErrorCode.PROTOCOL_VIOLATION, "A message has an impossible length.");
        }
        boolean whole = unread.writerIndex() - position - Message.HEADER_BYTES >= length;
        Action action = policy.decide(type(), length, whole, body);
        switch (action) {
            case PASS, DROP -> {
                dropping = action == Action.DROP;
                leftOfMessage = Message.HEADER_BYTES + length;
                return continueMessage();
            }
            case TAKE -> {
                if (whole) {
                    passScanned();
                    byte[] copy = new byte[length];
                    unread.getBytes(position + Message.HEADER_BYTES, copy);
                    Message message = new Message(type(), Unpooled.wrappedBuffer(copy));
                    position += Message.HEADER_BYTES + length;
                    unread.readerIndex(position);
                    policy.take(message);
                }
                return whole;
            }
            default -> {
                held = action == Action.HOLD;
                return false;
            }
        }
    }

    private boolean continueMessage() {
        int here = (int) Math.min(leftOfMessage, unread.writerIndex() - position);
        if (dropping) {
            passScanned();
            unread.skipBytes(here);
        }
        position += here;
        leftOfMessage -= here;
        return true;
    }

    private void passScanned() {
        if (position > unread.readerIndex()) {
            to.write(unread.readRetainedSlice(position - unread.readerIndex()), to.voidPromise());
        }
    }

    private char type() {
        return (char) unread.getUnsignedByte(position);
    }

    private int bodyLength() {
        return unread.getInt(position + 1) - Integer.BYTES;
    }

    private Message view() {
        int start = position + Message.HEADER_BYTES;
        return new Message(type(), unread.slice(start, Math.min(bodyLength(), unread.writerIndex() - start)));
    }

    private void discard() {
        unread.release();
        unread = Unpooled.EMPTY_BUFFER;
        position = 0;
    }

    /** When this channel can be written again, the relay that feeds it may read again. */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        Relay feeder = to.pipeline().get(Relay.class);
        if (feeder != null && from.isWritable()) {
            from.eventLoop().execute(feeder::resume);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        discard();
        policy.closed();
        to.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof OutOfMemoryError) {
            policy.failed(cause);
        } else {
            context.close();
        }
    }
}
