package dev.weir.engine.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.time.Watermarks;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadPositionTest {
    @Test
    void uncountedRowsThatAreGonePrecedeTheFirstThatWereCounted() {
        ReadPosition inherited = ReadPosition.inherited("");
        EventTimeCounts census = inherited.resumeCounts(false);
        census.count(5_000);
        census.count(9_000);
        ReadPosition later =
                ReadPosition.parse(StateText.write(new ReadPosition("", 3, inherited.trail(), census.save())));

        Partition again = new Partition(PartitionSplit.at("0", null), ReaderRig.newQueue(), 0);
        again.counts = later.resumeCounts(true);
        Stream.of(1_000L, 5_000L, 9_000L).forEach(again.counts::count);
        assertThat(later.lostThrough(again)).isEqualTo(Watermarks.NONE);

        again.lostOrdinal = 0;
        assertThat(later.lostThrough(again)).isEqualTo(5_000);
        assertThat(inherited.lostThrough(again)).isEqualTo(Watermarks.END);
    }
}
