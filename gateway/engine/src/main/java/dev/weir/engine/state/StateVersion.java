package dev.weir.engine.state;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;

/** Each format in a checkpoint begins with its version, and Weir reads every version up to its own. */
public final class StateVersion {
    private StateVersion() {}

    /** Gives the version that was found, unless it is newer than the one that this Weir writes. */
    public static int check(String what, int found, int current) {
        if (found > current) {
            throw new WeirException(ErrorCode.WRONG_STATE, "The job's state was saved by a newer Weir.")
                    .withDetail("It has " + what + " in format " + found + "; this Weir reads " + current + ".");
        }
        return found;
    }
}
