package dev.weir.engine.connector.file;

import dev.weir.engine.reader.FetchBuffer;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetcher;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamOptions;
import java.nio.file.Path;
import java.util.List;

/** Reads files once, in name order. */
final class FileFetcher implements Fetcher {
    private final FetchContext context;

    FileFetcher(FetchContext context) {
        this.context = context;
    }

    @Override
    public void run() throws InterruptedException {
        FetchBuffer.PartitionQueue queue = context.buffer().queue(ONLY_PARTITION);
        String saved = context.resumeFrom().get(ONLY_PARTITION);
        FilePosition from = saved == null ? FilePosition.START : StateText.read(saved, FilePosition.class);
        List<Path> files = FileOptions.list(new StreamOptions(context.options())).stream()
                .filter(file -> file.toString().compareTo(from.file()) >= 0)
                .toList();
        long left = files.size();
        queue.behindBy(left);
        FileOutput output = new FileOutput(context.read(), queue);
        try (FileBatches batches = new FileBatches(output.format(), files, from)) {
            for (FileBatch batch = batches.take(); batch != null; batch = batches.take()) {
                FilePosition after = batch.after();
                output.deliver(batch, batch.rows().size(), () -> StateText.write(after), false);
                if (batch.endsFile()) {
                    queue.behindBy(--left);
                }
            }
        }
    }
}
