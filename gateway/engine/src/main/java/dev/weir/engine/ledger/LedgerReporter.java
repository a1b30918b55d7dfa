package dev.weir.engine.ledger;

/** Marks an operator, or its factory, that writes to {@link Ledger#TAG}. The planner wires each one to the sink. */
public interface LedgerReporter {}
