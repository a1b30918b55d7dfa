package dev.weir.udfs.aggregate;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.java.typeutils.ValueTypeInfo;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.inference.TypeStrategy;
import org.apache.flink.types.CopyableValue;
import org.apache.flink.util.InstantiationUtil;

/**
 * An accumulator that merges. To Flink it is one opaque value, which stays a Java object between rows and becomes bytes
 * only when it is stored. Flink's own operators store the class's name with those, so a summary is never moved or renamed.
 */
public abstract class Summary<S extends Summary<S>> implements CopyableValue<S> {
    private static final long serialVersionUID = 1L;
    private static final int VERSION = 1;

    static final BytePrimitiveArraySerializer BYTES = BytePrimitiveArraySerializer.INSTANCE;

    static <S extends Summary<S>> TypeStrategy typeOf(Class<S> summary, DataTypeFactory types) {
        return TypeStrategies.explicit(types.createRawDataType(new ValueTypeInfo<>(summary)));
    }

    abstract void clear();

    /** Takes in the other's rows, leaving it unchanged and sharing nothing mutable with it. */
    abstract void merge(S other);

    abstract void writeContent(DataOutputView out) throws IOException;

    /** Fills an empty summary. */
    abstract void readContent(DataInputView in) throws IOException;

    @Override
    public final void write(DataOutputView out) throws IOException {
        out.writeByte(VERSION);
        writeContent(out);
    }

    @Override
    public final void read(DataInputView in) throws IOException {
        int version = in.readByte();
        if (version != VERSION) {
            throw new IOException("The stored state of an aggregate has version " + version + ", not " + VERSION + ".");
        }
        clear();
        readContent(in);
    }

    @Override
    public final int getBinaryLength() {
        return -1;
    }

    @Override
    @SuppressWarnings("unchecked")
    public final void copyTo(S target) {
        target.clear();
        target.merge((S) this);
    }

    @Override
    @SuppressWarnings("unchecked")
    public final S copy() {
        S copy = (S) InstantiationUtil.instantiate(getClass());
        copyTo(copy);
        return copy;
    }

    @Override
    public final void copy(DataInputView source, DataOutputView target) throws IOException {
        S copy = copy();
        copy.read(source);
        copy.write(target);
    }
}
