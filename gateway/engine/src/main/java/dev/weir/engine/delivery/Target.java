package dev.weir.engine.delivery;

import java.io.Closeable;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.RowType;

/** Where an {@code INSERT INTO} delivers its rows, outside Weir. */
public interface Target extends Serializable {
    /** The rows that its writer takes. */
    RowType columns();

    /** Whether writing rows again leaves the same rows, as where they replace each other by key. */
    boolean replacesRows();

    /** How often a live job is to commit, where the target has a say in that. */
    default Optional<Duration> freshness() {
        return Optional.empty();
    }

    /** How long it keeps the number of a job's last commit, unless that is for ever. */
    default Optional<Duration> memory() {
        return Optional.empty();
    }

    /** Where a {@code CommitFolder} may be left to settle, if it is one of files. */
    default Optional<Path> folder() {
        return Optional.empty();
    }

    /** Connects, and fails unless rows can be delivered with the guarantee that was asked for. */
    TargetWriter open(Sender sender) throws Exception;

    /** Fails as {@link #open} would, and leaves nothing in the target. */
    void check(Sender sender) throws Exception;

    /**
     * The job that writes.
     *
     * @param id under which the target keeps the number of the job's last commit
     * @param live false if it commits only once, and so needs no number kept
     * @param onCancel takes what must be closed to end a call that an interrupt would not
     */
    record Sender(UUID id, boolean live, ZoneId zone, ClassLoader classes, Consumer<Closeable> onCancel) {}
}
