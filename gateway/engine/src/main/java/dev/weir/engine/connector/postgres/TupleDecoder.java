package dev.weir.engine.connector.postgres;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.pgtype.ValueDecoder;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.postgresql.util.ByteConverter;

/** Decodes a run of binary fields, each led by its length. */
final class TupleDecoder {
    private final List<RowField> fields;
    private final ValueDecoder[] decoders;
    private final int[] targets;
    private final int wantedCount;
    private final int gap;

    /**
     * @param wanted the fields that a decoded row has, by index
     * @param gap how many bytes stand before each field's length
     */
    TupleDecoder(List<RowField> fields, List<Integer> wanted, int gap, ZoneId zone) {
        this.fields = fields;
        this.gap = gap;
        decoders = fields.stream()
                .map(field -> PgTypes.of(field.getType()).decoder(field.getType(), zone))
                .toArray(ValueDecoder[]::new);
        targets = new int[fields.size()];
        Arrays.setAll(targets, wanted::indexOf);
        wantedCount = wanted.size();
    }

    /** Raises a {@code WeirException} that names the column if a wanted value does not fit. */
    GenericRowData decode(byte[] tuple, int start) {
        GenericRowData row = new GenericRowData(wantedCount);
        int at = start;
        for (int i = 0; i < decoders.length; i++) {
            int length = ByteConverter.int4(tuple, at + gap);
            at += gap + Integer.BYTES;
            if (length >= 0) {
                if (targets[i] >= 0) {
                    try {
                        row.setField(targets[i], decoders[i].decode(tuple, at, length));
                    } catch (WeirException e) {
                        throw new WeirException(
                                e.code(), "Column \"" + fields.get(i).getName() + "\": " + e.getMessage());
                    }
                }
                at += length;
            }
        }
        return row;
    }

    /** The first fields as a JSON object, with the complaint in place of a value that does not fit. */
    String toJson(byte[] tuple, int start, int count) {
        GenericRowData row = new GenericRowData(count);

        int at = start;
        for (int i = 0; i < count; i++) {
            int length = ByteConverter.int4(tuple, at + gap);
            at += gap + Integer.BYTES;
            try {
                row.setField(i, length < 0 ? null : decoders[i].decode(tuple, at, length));

            } catch (WeirException e) {
                row.setField(i, new RowJson.AsWritten(e.getMessage()));
            }
            at += Math.max(0, length);
        }
        return RowJson.render(new RowType(fields.subList(0, count)), row);
    }
}
