package dev.weir.engine.source;

import dev.weir.engine.postgres.TableName;
import java.io.Serializable;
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
        StreamKind kind,
        RowType columns,
        List<String> partitionKeys,
        List<String> key,
        Map<String, String> options)
        implements Serializable {

    /** For a table with a connector. */
    public StreamDefinition withOption(String option, String value) {
        Map<String, String> changed = new HashMap<>(options);
        changed.put(option, value);
        return new StreamDefinition(
                name, StreamSources.kindOf(changed, false).orElse(kind), columns, partitionKeys, key, changed);
    }
}
