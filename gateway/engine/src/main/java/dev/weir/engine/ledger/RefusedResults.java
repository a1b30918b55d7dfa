package dev.weir.engine.ledger;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import org.apache.commons.lang3.StringUtils;

/** Accounts for a result that its table or target can't hold. */
public final class RefusedResults {
    /** The position of a rejected row that is a result, not an input. */
    public static final String POSITION = "result";

    private static final int QUOTED_CHARACTERS = 300;

    private RefusedResults() {}

    /** The entry that sets it aside. Fails if the job sets no rows aside. */
    public static LedgerEntry.RejectedRow of(String job, String json, String problem, boolean setsBadRowsAside) {
        if (!setsBadRowsAside) {
            throw new WeirException(ErrorCode.INVALID_VALUE, problem)
                    .withDetail("The row is " + StringUtils.abbreviate(json, QUOTED_CHARACTERS))
                    .withHint("Change or filter the value in the query, or set the source's ignore-parse-errors"
                            + " option to keep such rows in weir.rejected_rows.");
        }
        return new LedgerEntry.RejectedRow(job, POSITION, json, problem);
    }
}
