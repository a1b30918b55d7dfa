package dev.weir.engine.format.change;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.FormatOptions;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.table.types.DataType;

/** The formats that wrap each change of a row in JSON. */
@SuppressWarnings("ImmutableEnumChecker")
public enum ChangeFormat implements Format {
    CANAL(CanalEnvelope::new),
    DEBEZIUM(DebeziumEnvelope::new),
    MAXWELL(options -> new MaxwellEnvelope()),
    GOLDEN_GATE(options -> new OggEnvelope());

    private final Function<FormatOptions, Envelope> envelopes;

    ChangeFormat(Function<FormatOptions, Envelope> envelopes) {
        this.envelopes = envelopes;
    }

    @Override
    public Decoder decoder(FormatOptions options, Decoder.Request request) {
        return new ChangeDecoder(envelopes.apply(options), options, request);
    }

    @Override
    public boolean holdsChanges() {
        return true;
    }

    @Override
    public Map<String, DataType> metadata(FormatOptions options) {
        Map<String, DataType> types = new TreeMap<>();
        envelopes.apply(options).metadata().forEach((key, metadata) -> types.put(key, metadata.type()));
        return types;
    }
}
