package dev.weir.engine.connector.file;

import dev.weir.engine.delivery.Serializers;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * A folder, to which each commit adds files.
 *
 * @param folderColumns those of {@code PARTITIONED BY}, which come last and as text, and are written in folder names
 * @param nullName stands in a folder's name for NULL
 * @param format makes a line of the other columns
 * @param fileBytes the size at which a commit starts a further file
 */
public record FileTarget(
        String path,
        RowType columns,
        int folderColumns,
        String nullName,
        SerializationSchema<RowData> format,
        long fileBytes,
        Duration rollover)
        implements Target {

    @Override
    public boolean replacesRows() {
        return false;
    }

    @Override
    public Optional<Duration> freshness() {
        return Optional.of(rollover);
    }

    @Override
    public Optional<Path> folder() {
        return Optional.of(Path.of(path).toAbsolutePath());
    }

    @Override
    public TargetWriter open(Sender sender) throws Exception {
        format.open(Serializers.context(sender.classes()));
        return new FolderWriter(this, sender);
    }

    /** Whether it can be written is known only where the job runs. */
    @Override
    public void check(Sender sender) {
        if (Files.isRegularFile(Path.of(path))) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "The 'path' " + path + " is a file.")
                    .withHint("INSERT INTO adds files to a folder, so give the path of one.");
        }
    }
}
