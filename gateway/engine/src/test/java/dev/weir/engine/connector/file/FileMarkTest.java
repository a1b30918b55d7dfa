package dev.weir.engine.connector.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.engine.reader.StateText;
import org.junit.jupiter.api.Test;

class FileMarkTest {
    @Test
    void isStoredAsOneFlatObject() {
        String stored = """
                {"file": "a.log.1", "ordinal": 2, "size": 30, "modified": 4, "head": 5, "tail": 6, "key": "k",
                 "lines": "ab", "rows": 7, "cut": null, "done": true, "skipped": true, "origin": "a.log",
                 "reread": true, "appended": true}""";
        String again = StateText.write(StateText.read(stored, FileMark.class));
        assertThat(StateText.read(again, JsonNode.class)).isEqualTo(StateText.read(stored, JsonNode.class));
    }

    @Test
    void readsAMarkFromBeforeItsLaterFields() {
        FileMark mark = StateText.read(
                "{\"file\": \"a\", \"ordinal\": 1, \"size\": 30, \"head\": 5, \"rows\": 7, \"done\": true}",
                FileMark.class);
        assertThat(mark.fingerprint()).isEqualTo(new Fingerprint(30, 5, null));
        assertThat(mark.identity()).isEqualTo(new FileMark.Identity(null, null));
        assertThat(mark.firstName()).isEqualTo("a");
    }
}
