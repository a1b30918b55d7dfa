package dev.weir.engine.connector.file;

import dev.weir.engine.reader.Feed;
import dev.weir.engine.reader.FeedContext;
import dev.weir.engine.reader.Inbox;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamOptions;
import java.nio.file.Path;
import java.util.List;

/** Reads files once, in name order. */
final class FileFeed implements Feed {
    private final FeedContext context;

    FileFeed(FeedContext context) {
        this.context = context;
    }

    @Override
    public void run() throws InterruptedException {
        Inbox.Lane lane = context.inbox().lane(ONLY_PARTITION);
        String saved = context.resumeFrom().get(ONLY_PARTITION);
        FilePosition from = saved == null ? FilePosition.START : StateText.read(saved, FilePosition.class);
        List<Path> files = FileOptions.list(new StreamOptions(context.options())).stream()
                .filter(file -> file.toString().compareTo(from.file()) >= 0)
                .toList();
        long left = files.size();
        lane.behindBy(left);
        FileDelivery delivery = new FileDelivery(context.read(), lane);
        try (FileBatches batches = new FileBatches(delivery.format(), files, from)) {
            for (FileBatch batch = batches.take(); batch != null; batch = batches.take()) {
                FilePosition after = batch.after();
                delivery.deliver(batch, batch.rows().size(), () -> StateText.write(after), false);
                if (batch.endsFile()) {
                    lane.behindBy(--left);
                }
            }
        }
    }
}
