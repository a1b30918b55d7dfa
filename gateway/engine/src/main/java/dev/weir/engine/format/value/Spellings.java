package dev.weir.engine.format.value;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about how values are written. Null means that nothing was said.
 *
 * @param prefix what the options' names start with, for messages that name one
 */
public record Spellings(
        String prefix,
        ZoneId zone,
        @Nullable Character decimalSeparator,
        @Nullable DateOrder dateOrder,
        @Nullable ChronoUnit epochUnit,
        @Nullable DateTimeFormatter timestampPattern) {

    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    String option(String name) {
        return "'" + prefix + name + "'";
    }
}
