package example;

import org.apache.flink.table.functions.ScalarFunction;

/** Hides all but the last four digits of a card number. */
public class MaskCard extends ScalarFunction {
    public String eval(String card) {
        if (card == null) {
            return null;
        }
        int hidden = Math.max(0, card.length() - 4);
        return "*".repeat(hidden) + card.substring(hidden);
    }
}
