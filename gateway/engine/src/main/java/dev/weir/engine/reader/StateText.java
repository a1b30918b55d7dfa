package dev.weir.engine.reader;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;

/** Positions and reader state are records, stored as JSON. */
public final class StateText {
    private static final ObjectMapper JSON = new ObjectMapper();

    private StateText() {}

    public static String write(Object state) {
        try {
            return JSON.writeValueAsString(state);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static <T> T read(String text, Class<T> type) {
        try {
            return JSON.readValue(text, type);
        } catch (JsonProcessingException e) {
            throw new WeirException(ErrorCode.DATA_LOST, "A stream's saved position can't be read.", e)
                    .withHint(Faults.REBUILD);
        }
    }
}
