package dev.weir.engine.ledger;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.util.OutputTag;

/** The side output on which every operator sends its {@link LedgerEntry entries}. */
public final class Ledger {
    public static final TypeInformation<LedgerEntry> TYPE = Types.GENERIC(LedgerEntry.class);
    public static final OutputTag<LedgerEntry> TAG = new OutputTag<>("ledger", TYPE);

    private Ledger() {}
}
