package dev.weir.engine.reader;

import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.postgres.TableName;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/**
 * A stream as it was declared.
 *
 * @param columns the physical columns
 * @param partitionKeys the columns of {@code PARTITIONED BY}, which only files heed
 * @param key the columns of {@code PRIMARY KEY}, which only streams of changes heed
 * @param options the {@code WITH} options in their stock spellings, with {@code path} made absolute
 */
public record StreamDefinition(
        TableName name,
        Connector connector,
        RowType columns,
        List<String> partitionKeys,
        List<String> key,
        Map<String, String> options)
        implements Serializable {

    public StreamProfile profile() {
        return connector.profile(options);
    }

    public boolean has(StreamProfile.Trait trait) {
        return profile().traits().contains(trait);
    }

    public ReadMode mode() {
        return profile().mode();
    }

    public boolean isLive() {
        return mode() == ReadMode.LIVE;
    }

    public boolean holdsChanges() {
        return connector.holdsChanges(this);
    }

    public boolean ignoresParseErrors() {
        return Formats.optionsIn(options).ignoresParseErrors();
    }

    public RowType columns(List<Integer> indexes) {
        return new RowType(indexes.stream().map(columns.getFields()::get).toList());
    }

    /** Checks the declaration, without touching the source. */
    public void validate() {
        TimeRules.of(options, StreamRead.TimeKind.INSTANT, ZoneOffset.UTC);
        connector.validate(this);
    }

    public StreamDefinition withOption(String option, String value) {
        Map<String, String> changed = new HashMap<>(options);
        changed.put(option, value);
        return new StreamDefinition(name, connector, columns, partitionKeys, key, changed);
    }
}
