package dev.weir.engine.function;

import java.util.List;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;

/** A function that is made for one call, whose types are known. */
public abstract class CallFunction extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    private final List<LogicalType> operands;
    protected final LogicalType result;

    protected CallFunction(List<LogicalType> operands, LogicalType result) {
        this.operands = List.copyOf(operands);
        this.result = result;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signatures.scalar(operands, result);
    }
}
