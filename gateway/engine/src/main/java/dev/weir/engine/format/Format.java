package dev.weir.engine.format;

import java.util.Map;
import org.apache.flink.table.types.DataType;

/** A value of the option {@code 'format'}. The defaults are those of plain rows that go anywhere. */
public interface Format {
    /** Flink's own format of the same name does the writing. */
    enum Use {
        READ_FILES,
        READ_MESSAGES,
        WRITE_FILES,
        WRITE_MESSAGES
    }

    /**
     * @param options each one that the format has must be read here, since the rest are then refused
     * @throws WeirException if an option or a column's type is not valid for the format
     */
    Decoder decoder(FormatOptions options, Decoder.Request request);

    default boolean supports(Use use) {
        return true;
    }

    /** Whether a record can update or delete a row. */
    default boolean holdsChanges() {
        return false;
    }

    /** What the format can tell about each row beside its columns, by key. */
    default Map<String, DataType> metadata(FormatOptions options) {
        return Map.of();
    }

    /** Whether any text within an array or a row can be written so that it reads back the same. */
    default boolean escapesNestedText() {
        return true;
    }
}
