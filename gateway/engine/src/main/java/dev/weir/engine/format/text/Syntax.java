package dev.weir.engine.format.text;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.format.value.Spellings;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** What differs between the formats within one field. Each instance serves one thread. */
public abstract class Syntax {
    /** Reads an array, a map or a row. */
    public interface NestedReader {
        @Nullable
        Object read(byte[] bytes, long span);
    }

    protected final Spellings spellings;

    /** The values within the nested columns of the row that is being read. */
    int parts;

    /** Whether a row that lacks a field is unreadable. */
    final boolean requiresFields;

    protected Syntax(Spellings spellings, boolean requiresFields) {
        this.requiresFields = requiresFields;
        this.spellings = spellings;
    }

    /** The text that an escaped or nested span stands for. */
    protected abstract Chunk unescape(byte[] bytes, long span);

    /** The text that any span stands for. What follows it is padding, but need not be zero. */
    public final Chunk text(byte[] bytes, long span) {
        return Span.isVerbatim(span) ? new Chunk(bytes, Span.from(span), Span.to(span), true) : unescape(bytes, span);
    }

    /** @throws WeirException if the format can't hold the type */
    protected abstract NestedReader nested(String name, LogicalType type);

    /** What to add to the problem of a value that could not be parsed. */
    protected String advice(String value) {
        return "";
    }

    /** Whether values other than strings are spelled out. If not, {@link #nested} reads them all. */
    protected boolean spellsValues() {
        return true;
    }

    protected final void countParts(int more) {
        parts += more;
        if (parts > Limits.NESTED_VALUES) {
            throw new BadValue("takes its row past the limit of " + Limits.NESTED_VALUES + " nested values.");
        }
    }

    protected static WeirException unsupported(String format, String name, LogicalType type) {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        "The " + format + " format cannot read column \"" + name + "\" of type "
                                + type.asSummaryString() + ".")
                .withHint("Declare it as STRING, and convert it in a computed column.");
    }
}
