package dev.weir.server.endpoint.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.weir.engine.error.WeirException;
import dev.weir.server.endpoint.pgwire.Relay.Action;
import dev.weir.server.endpoint.pgwire.Relay.Body;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** However messages are cut into reads, each is passed, taken or dropped whole, and reading one fails only cleanly. */
public final class RelayFuzzer implements Relay.Policy {
    private static final List<Action> VERDICTS = List.of(Action.values());

    private final ByteBuf taken = Unpooled.buffer();
    private boolean holding;

    private RelayFuzzer() {}

    public static void fuzzerTestOneInput(FuzzedDataProvider data) {
        ByteBuf sent = Unpooled.buffer();
        ByteBuf toPass = Unpooled.buffer();
        ByteBuf toTake = Unpooled.buffer();
        for (int left = data.consumeInt(1, 8); left > 0; left--) {
            Message message =
                    new Message((char) data.consumeInt(0, 255)).putBytes(data.consumeBytes(data.consumeInt(0, 40)));
            sent.writeBytes(message.encode());
            if (verdictOn(message.type()) != Action.DROP) {
                (verdictOn(message.type()) == Action.TAKE ? toTake : toPass).writeBytes(message.encode());
            }
        }
        RelayFuzzer policy = new RelayFuzzer();
        EmbeddedChannel from = new EmbeddedChannel();
        EmbeddedChannel to = new EmbeddedChannel();
        Relay relay = new Relay(from, to, policy);
        from.pipeline().addLast(relay);
        while (sent.isReadable()) {
            policy.holding = data.consumeBoolean();
            from.writeInbound(sent.readBytes(data.consumeInt(1, sent.readableBytes())));
        }
        policy.holding = false;
        relay.resume();

        ByteBuf passed = Unpooled.buffer();
        to.outboundMessages().forEach(bytes -> passed.writeBytes((ByteBuf) bytes));
        assertThat(ByteBufUtil.getBytes(passed)).isEqualTo(ByteBufUtil.getBytes(toPass));
        assertThat(ByteBufUtil.getBytes(policy.taken)).isEqualTo(ByteBufUtil.getBytes(toTake));
        from.finishAndReleaseAll();
        to.finishAndReleaseAll();
    }

    private static Action verdictOn(char type) {
        return VERDICTS.get(type % VERDICTS.size());
    }

    @Override
    public Action decide(char type, int length, boolean whole, Body message) {
        Action action = verdictOn(type);
        return (action == Action.HOLD && !holding) || (action == Action.READ_WHOLE && whole) ? Action.PASS : action;
    }

    @Override
    public void take(Message message) {
        try {
            new Parameters(
                            message.readValidText(StandardCharsets.UTF_8),
                            List.of(message.readInt()),
                            marked -> List.of())
                    .withSamples();
            message.readValue();
            Report.read(message, StandardCharsets.UTF_8);
        } catch (WeirException refusal) {
            assertThat(refusal.getMessage()).endsWith(".");
        }
        taken.writeBytes(message.encode());
    }

    @Override
    public void failed(Throwable cause) {
        throw new AssertionError(cause);
    }

    @Override
    public void closed() {}
}
