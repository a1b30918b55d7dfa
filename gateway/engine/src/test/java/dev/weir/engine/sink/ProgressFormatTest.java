package dev.weir.engine.sink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.ledger.LedgerEntry.WindowProgress;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The bytes here are what checkpoints hold. A new format adds its own, and none is ever changed. */
class ProgressFormatTest {
    private static final Progress PROGRESS = new Progress(
            new Progress.Counts(1, 2, 3, 4, 5, Map.of(new Progress.Behind("café", 6), 7L)),
            8,
            List.of(new SourceProgress(
                    "s", "r", 9, 10, 11, "down", 12, List.of(new PartitionProgress("p", "at", 13, true, 14, 15)))),
            List.of(new WindowProgress("w", 16, 18)),
            List.of("notice"));

    private static final String FORMAT_1 = """
            rO0ABXNyAB1kZXYud2Vpci5lbmdpbmUuc2luay5Qcm9ncmVzcwAAAAAAAAAAAgAFSgAJd2F0ZXJtYXJrTAAFYWRkZWR0ACZMZGV2L3dl
            aXIvZW5naW5lL3NpbmsvUHJvZ3Jlc3MkQ291bnRzO0wAB25vdGljZXN0ABBMamF2YS91dGlsL0xpc3Q7TAAHc291cmNlc3EAfgACTAAH
            d2luZG93c3EAfgACeHAAAAAAAAAACHNyACRkZXYud2Vpci5lbmdpbmUuc2luay5Qcm9ncmVzcyRDb3VudHMAAAAAAAAAAAIABkoACWNv
            cnJlY3RlZEoABHJlYWRKAAhyZWplY3RlZEoAB3Rvb0xhdGVKAAd3cml0dGVuTAAIZGlzb3JkZXJ0AA9MamF2YS91dGlsL01hcDt4cAAA
            AAAAAAACAAAAAAAAAAEAAAAAAAAABAAAAAAAAAADAAAAAAAAAAVzcgARamF2YS51dGlsLkNvbGxTZXJXjqu2OhuoEQMAAUkAA3RhZ3hw
            AAAAA3cEAAAAAnNyACRkZXYud2Vpci5lbmdpbmUuc2luay5Qcm9ncmVzcyRCZWhpbmQAAAAAAAAAAAIAAkoABm1pbGxpc0wABnNvdXJj
            ZXQAEkxqYXZhL2xhbmcvU3RyaW5nO3hwAAAAAAAAAAZ0AAVjYWbDqXNyAA5qYXZhLmxhbmcuTG9uZzuL5JDMjyPfAgABSgAFdmFsdWV4
            cgAQamF2YS5sYW5nLk51bWJlcoaslR0LlOCLAgAAeHAAAAAAAAAAB3hzcQB+AAcAAAABdwQAAAABdAAGbm90aWNleHNxAH4ABwAAAAF3
            BAAAAAFzcgAxZGV2LndlaXIuZW5naW5lLmxlZGdlci5MZWRnZXJFbnRyeSRTb3VyY2VQcm9ncmVzcwAAAAAAAAAAAgAKSgAFZGVsYXlK
            AAtsb3N0VGhyb3VnaEoAB25ld1Jvd3NKAA1zZXJ2ZWRSZXF1ZXN0SgAJd2F0ZXJtYXJrTAALbmV3RGlzb3JkZXJxAH4ABUwACnBhcnRp
            dGlvbnNxAH4AAkwABnJlYWRlcnEAfgAKTAAGc291cmNlcQB+AApMAAd0cm91YmxlcQB+AAp4cAAAAAAAAAAMAAAAAAAAAAsAAAAAAAAA
            AAAAAAAAAAAKAAAAAAAAAAlzcgARamF2YS51dGlsLlRyZWVNYXAMwfY+LSVq5gMAAUwACmNvbXBhcmF0b3J0ABZMamF2YS91dGlsL0Nv
            bXBhcmF0b3I7eHBwdwQAAAAAeHNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnHYZ0DAAFJAARzaXpleHAAAAABdwQAAAABc3IANGRl
            di53ZWlyLmVuZ2luZS5sZWRnZXIuTGVkZ2VyRW50cnkkUGFydGl0aW9uUHJvZ3Jlc3MAAAAAAAAAAAIABloABGlkbGVKAAlsYXN0Um93
            QXRKAAZ1bnJlYWRKAAl3YXRlcm1hcmtMAAlwYXJ0aXRpb25xAH4ACkwACHBvc2l0aW9ucQB+AAp4cAEAAAAAAAAADwAAAAAAAAAOAAAA
            AAAAAA10AAFwdAACYXR4dAABcnQAAXN0AARkb3dueHNxAH4ABwAAAAF3BAAAAAFzcgAxZGV2LndlaXIuZW5naW5lLmxlZGdlci5MZWRn
            ZXJFbnRyeSRXaW5kb3dQcm9ncmVzcwAAAAAAAAAAAgAFSgAIa2VwdEZyb21KAA5uZXdDb3JyZWN0aW9uc0oACW5leHRDbG9zZUoACnN0
            YXRlQnl0ZXNMAAhvcGVyYXRvcnEAfgAKeHAAAAAAAAAAEQAAAAAAAAAAAAAAAAAAABAAAAAAAAAAEnQAAXd4""";

    private static final String FORMAT_2 = """
            AAAAAAAAAAEAAAAAAAAAAgAAAAAAAAADAAAAAAAAAAQAAAAAAAAABQAAAAEFY2Fm6QEAAAAAAAAABgAAAAAAAAAHAAAAAAAAAAgAAAAB
            AnMCcgAAAAAAAAAJAAAAAAAAAAoAAAAAAAAACwVkb3duAAAAAAAAAAwAAAABAnADYXQAAAAAAAAADQEAAAAAAAAADgAAAAAAAAAPAAAA
            AQJ3AAAAAAAAABAAAAAAAAAAEQAAAAAAAAASAAAAAQdub3RpY2U=""";

    private static final String FORMAT_3 = """
            AAAAAAAAAAEAAAAAAAAAAgAAAAAAAAADAAAAAAAAAAQAAAAAAAAABQAAAAEFY2Fm6QEAAAAAAAAABgAAAAAAAAAHAAAAAAAAAAgAAAAB
            AnMCcgAAAAAAAAAJAAAAAAAAAAoAAAAAAAAACwVkb3duAAAAAAAAAAwAAAABAnADYXQAAAAAAAAADQEAAAAAAAAADgAAAAAAAAAPAAAA
            AQJ3AAAAAAAAABAAAAAAAAAAEgAAAAEHbm90aWNl""";

    @Test
    void everyFormatIsRead() throws IOException {
        assertThat(ProgressFormat.read(1, bytes(FORMAT_1))).isEqualTo(PROGRESS);
        assertThat(ProgressFormat.read(2, bytes(FORMAT_2))).isEqualTo(PROGRESS);
        assertThat(ProgressFormat.read(3, bytes(FORMAT_3))).isEqualTo(PROGRESS);
    }

    @Test
    void theLatestIsWritten() throws IOException {
        assertThat(ProgressFormat.write(PROGRESS)).isEqualTo(bytes(FORMAT_3));
    }

    private static byte[] bytes(String base64) {
        return Base64.getMimeDecoder().decode(base64);
    }
}
