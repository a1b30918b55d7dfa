package dev.weir.engine.format.raw;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.Format.Use;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.text.TextDecoder;
import dev.weir.engine.format.value.Spellings;
import java.nio.ByteOrder;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** A message, or a line of a file, as the value of the only column: text, bytes, or a number in binary. */
public final class RawFormat implements Format {
    @Override
    public Decoder decoder(FormatOptions options, Decoder.Request request) {
        if (request.declared().getFieldCount() != 1) {
            throw new WeirException(ErrorCode.INVALID_DEFINITION, "The raw format holds exactly one column.")
                    .withHint("Declare one, and derive others from it in computed columns.");
        }
        Spellings spellings = Spellings.of(options, request.zone(), "charset");
        ByteOrder order = options.choice(
                "endianness", Map.of("big-endian", ByteOrder.BIG_ENDIAN, "little-endian", ByteOrder.LITTLE_ENDIAN));
        boolean isText = request.declared().getTypeAt(0).is(LogicalTypeFamily.CHARACTER_STRING);
        return new TextDecoder(
                request, new RawLayout(spellings, order == null ? ByteOrder.BIG_ENDIAN : order, false, isText));
    }

    /** In a file, nothing would tell where a value ends. */
    @Override
    public boolean supports(Use use) {
        return use != Use.WRITE_FILES;
    }
}
