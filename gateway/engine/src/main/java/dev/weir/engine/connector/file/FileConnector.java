package dev.weir.engine.connector.file;

import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.engine.reader.StreamProfile.Trait;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.DataType;

/** Flink's {@code filesystem} tables: files that are read once or replayed, or a folder that is followed. */
public record FileConnector() implements Connector {
    private static final int COMPRESSION_RATIO = 20;

    @Override
    public StreamProfile profile(Map<String, String> options) {
        if (options.containsKey(FileOptions.MONITOR_INTERVAL.key())) {
            return new StreamProfile("followed folder", ReadMode.LIVE, Trait.HAS_FORMAT);
        }
        return new StreamOptions(options).require(FileOptions.REPLAY)
                ? new StreamProfile("replayed files", ReadMode.REPLAY, Trait.HAS_FORMAT)
                : new StreamProfile("files", ReadMode.COMPLETE, Trait.HAS_FORMAT);
    }

    @Override
    public void fetch(FetchContext context) throws Exception {
        if (context.read().stream().isLive()) {
            new FolderFetcher(context, context.onlyQueue()).run();
        } else {
            readOnce(context);
        }
    }

    /** In name order. */
    private static void readOnce(FetchContext context) throws InterruptedException {
        PartitionQueue queue = context.onlyQueue();
        FilePosition from = context.onlyPosition(FilePosition.class).orElse(FilePosition.START);
        FolderSurvey.Scope scope = FileOptions.scopeOf(context.read().stream());
        List<Path> files = FileListing.list(scope.path()).stream()
                .filter(file ->
                        scope.pattern().test(file.toString()) && file.toString().compareTo(from.file()) >= 0)
                .toList();
        queue.behindBy(files.size());
        FileOutput output = new FileOutput(context.read(), queue);
        try (FileBatches batches = new FileBatches(output.format(), files, from)) {
            for (FileBatch batch = batches.take(); batch != null; batch = batches.take()) {
                FilePosition after = batch.after();
                output.deliver(batch, batch.rows().size(), () -> StateText.write(after), false);
                if (batch.endsFile()) {
                    queue.fetched(1);
                }
            }
        }
    }

    /** A later start in another directory must find the same files. */
    @Override
    public Map<String, String> normalize(Map<String, String> options) {
        Map<String, String> normal = new HashMap<>(options);
        normal.computeIfPresent(
                FileOptions.PATH.key(),
                (key, path) -> path.isBlank() || path.matches("[a-zA-Z][\\w+.-]+:/.*")
                        ? path
                        : Path.of(path).toAbsolutePath().normalize().toString());
        return normal;
    }

    @Override
    public void validate(StreamDefinition stream) {
        FileOptions.validate(stream);
    }

    @Override
    public Map<String, DataType> metadata(StreamDefinition stream) {
        return FileOutput.METADATA;
    }

    @Override
    public double sizeInBytes(StreamDefinition stream, Connection weir) {
        return FileListing.list(FileOptions.scopeOf(stream).path()).stream()
                .mapToDouble(FileConnector::sizeInBytes)
                .sum();
    }

    private static double sizeInBytes(Path file) {
        boolean plain = file.toString().matches("(?is).*\\.(csv|tsv|txt|log|json|jsonl|ndjson)");
        return file.toFile().isFile()
                ? (double) file.toFile().length() * (plain ? 1 : COMPRESSION_RATIO)
                : Double.POSITIVE_INFINITY;
    }
}
