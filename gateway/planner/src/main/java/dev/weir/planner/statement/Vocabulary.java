package dev.weir.planner.statement;

import java.util.Collection;

/** The names that a mistyped one may have meant. Only asked once a statement has failed. */
public interface Vocabulary {
    Collection<String> schemas();

    Collection<String> tables();

    /** The columns of the tables that the statement uses. */
    Collection<String> columns();

    Collection<String> functions();
}
