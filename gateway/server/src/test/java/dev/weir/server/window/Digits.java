package dev.weir.server.window;

import org.apache.flink.table.functions.AggregateFunction;

/** A user's aggregate with no merge, which depends on order and refuses some values: it writes digits side by side. */
public final class Digits extends AggregateFunction<String, Digits.Written> {
    private static final long serialVersionUID = 1L;

    public static final class Written {
        public String text = "";
    }

    @Override
    public Written createAccumulator() {
        return new Written();
    }

    public void accumulate(Written written, Integer digit) {
        if (digit > 9) {
            throw new IllegalArgumentException(digit + " is not a digit");
        }
        written.text += digit;
    }

    @Override
    public String getValue(Written written) {
        return written.text;
    }
}
