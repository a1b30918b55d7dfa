package dev.weir.engine.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentCommitsTest {
    @Test
    void theLongPositionOfAFolderPushesNoCommitOut(@TempDir Path folder) throws IOException {
        String position = "x".repeat(2 << 20);
        var partition = new PartitionProgress("", position, 0, false, 0, 0);
        var source = new SourceProgress("s", "s", 0, 0, 0, "", 0, List.of(partition));
        var progress = new Progress(Progress.Counts.NONE, 0, List.of(source), List.of(), List.of());
        try (RecentCommits recent = new RecentCommits()) {
            for (int number = 1; number <= 3; number++) {
                recent.add(new SealedBatch(number, number, Batch.empty(folder), progress));
            }
            assertThat(recent.batches()).map(SealedBatch::number).containsExactly(1L, 2L, 3L);
        }
    }
}
