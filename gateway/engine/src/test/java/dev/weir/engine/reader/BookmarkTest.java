package dev.weir.engine.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.time.Watermarks;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BookmarkTest {
    @Test
    void uncountedRowsThatAreGonePrecedeTheFirstThatWereCounted() {
        Bookmark inherited = Bookmark.inherited("");
        RowCensus census = inherited.resumeCensus(false);
        census.count(5_000);
        census.count(9_000);
        Bookmark later = Bookmark.parse(StateText.write(new Bookmark("", 3, inherited.trail(), census.save())));

        Partition again = new Partition(new Inbox().lane("0"), 0);
        again.census = later.resumeCensus(true);
        Stream.of(1_000L, 5_000L, 9_000L).forEach(again.census::count);
        assertThat(later.lostThrough(again)).isEqualTo(Watermarks.NONE);

        again.lostOrdinal = 0;
        assertThat(later.lostThrough(again)).isEqualTo(5_000);
        assertThat(inherited.lostThrough(again)).isEqualTo(Watermarks.END);
    }
}
