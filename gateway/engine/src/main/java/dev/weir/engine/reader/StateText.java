package dev.weir.engine.reader;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.state.StateVersion;
import java.nio.charset.StandardCharsets;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/** Positions and reader state are records, stored as JSON. */
public final class StateText {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    private StateText() {}

    public static String write(Object state) {
        try {
            return JSON.writeValueAsString(state);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** For checkpoints. Add a field so that JSON without it is still right; any other change needs a new version. */
    static <T extends @Nullable Object> SimpleVersionedSerializer<T> serializer(Class<? extends T> type) {
        return new SimpleVersionedSerializer<>() {
            @Override
            public int getVersion() {
                return VERSION;
            }

            @Override
            public byte[] serialize(T state) throws JsonProcessingException {
                return JSON.writeValueAsBytes(state);
            }

            @Override
            public T deserialize(int version, byte[] bytes) {
                StateVersion.check("a stream's splits", version, VERSION);
                return read(new String(bytes, StandardCharsets.UTF_8), type);
            }
        };
    }

    public static <T> T read(String text, Class<T> type) {
        try {
            return JSON.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw new WeirException(ErrorCode.DATA_LOST, "A stream's saved position can't be read.", e)
                    .withHint(ReadPosition.IF_LOST);
        }
    }
}
