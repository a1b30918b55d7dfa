package dev.weir.engine.connector.file;

import java.io.Serializable;

/** The place just after the first {@code rows} rows of a file, unreadable ones included. */
public record FilePosition(String file, long rows) implements Serializable {
    public static final FilePosition START = new FilePosition("", 0);
}
