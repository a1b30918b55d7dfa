package dev.weir.udfs.aggregate;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.weir.udfs.call.Arguments;
import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** {@code APPROX_DISTINCT(value)}. Sharing the name APPROX_COUNT_DISTINCT with Flink would make stored plans ambiguous. */
public final class ApproxDistinct extends AggregateFunction<Long, DistinctHashes> {
    private static final long serialVersionUID = 1L;
    private static final Hasher64 HASHER = Hashing.komihash5_0();

    @Override
    public DistinctHashes createAccumulator() {
        return new DistinctHashes();
    }

    public void accumulate(DistinctHashes seen, @Nullable Object value) {
        if (value != null) {
            seen.add(hash(value));
        }
    }

    public void merge(DistinctHashes seen, Iterable<DistinctHashes> others) {
        others.forEach(seen::merge);
    }

    @Override
    public Long getValue(DistinctHashes seen) {
        return seen.count();
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(Arguments.of(ApproxDistinct::check, "value"))
                .accumulatorTypeStrategy(Summary.typeOf(DistinctHashes.class, types))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.BIGINT().notNull()))
                .build();
    }

    private static List<DataType> check(CallContext call) {
        return List.of(Arguments.typeOf(call, 0, "a single value", LogicalTypeFamily.PREDEFINED)
                .toInternal());
    }

    private static long hash(Object value) {
        if (value instanceof StringData text) {
            return HASHER.hashBytesToLong(text.toBytes());
        }
        if (value instanceof Double || value instanceof Float) {
            // Adding zero makes -0.0 and 0.0 one value.
            return HASHER.hashLongToLong(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0));
        }
        if (value instanceof Number whole) {
            return HASHER.hashLongToLong(whole.longValue());
        }
        if (value instanceof TimestampData time) {
            return HASHER.hashLongLongToLong(time.getMillisecond(), time.getNanoOfMillisecond());
        }
        if (value instanceof DecimalData decimal) {
            return HASHER.hashBytesToLong(decimal.toUnscaledBytes());
        }
        if (value instanceof Boolean truth) {
            return HASHER.hashLongToLong(truth ? 1 : 0);
        }
        return HASHER.hashBytesToLong((byte[]) value);
    }
}
