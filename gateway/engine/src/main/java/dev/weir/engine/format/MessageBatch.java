package dev.weir.engine.format;

/** The rows of a list of messages. Each message gives one row, but a JSON array gives one for each element. */
public interface MessageBatch extends RowBatch {
    /** The index of the message that a row came from. */
    int message(int index);
}
