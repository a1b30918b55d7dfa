package dev.weir.server.view;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;

/** Says which part of a PostgreSQL view Flink lacks, or would give another meaning. */
public final class Untranslatable {
    private Untranslatable() {}

    static WeirException part(String part) {
        return new WeirException(ErrorCode.NOT_SUPPORTED, "It uses " + part + ".")
                .withHint(
                        "Write the view without that. Or write it in Flink's SQL, with a name in backticks, or move that"
                                + " part to a PostgreSQL view over the materialized table.");
    }

    public static WeirException generated(String column) {
        return part("the generated column " + column)
                .withHint(
                        "Name the columns that you need. Flink has weir_row and weir_time only as METADATA columns of the"
                                + " stream, which a view can select if it has a name in backticks.");
    }

    static WeirException clock(String function) {
        return new WeirException(ErrorCode.NOT_SUPPORTED, "It uses " + function + ", which reads the clock.")
                .withHint("Move that part to the query that reads the materialized table.");
    }
}
