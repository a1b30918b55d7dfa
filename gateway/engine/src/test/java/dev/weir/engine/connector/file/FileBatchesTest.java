package dev.weir.engine.connector.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.text.Decoding;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileBatchesTest {
    private static final int MIB = 1 << 20;

    @TempDir
    Path folder;

    private final Decoding csv = Decoding.csv("n INT, s STRING");

    @Test
    void readsAFolderInNameOrderWithoutHiddenFiles() throws Exception {
        Files.createDirectories(folder.resolve("b"));
        Files.createDirectories(folder.resolve("_temporary"));
        for (String name : List.of("c.csv", "b/1.csv", "a.csv", ".a.csv.crc", "_SUCCESS", "_temporary/x.csv")) {
            Files.writeString(folder.resolve(name), "s,n\n" + name + ",1\n");
        }
        Files.writeString(folder.resolve("empty.csv"), "");
        Files.writeString(folder.resolve("header.csv"), "n,s");
        assertThat(read(csv.wanting(1), FilePosition.START))
                .containsExactly(
                        "a.csv, line 2 {\"s\":\"a.csv\"}",
                        "b/1.csv, line 2 {\"s\":\"b/1.csv\"}",
                        "c.csv, line 2 {\"s\":\"c.csv\"}");
    }

    @Test
    void namesAMissingFileAndItsNearMatch() throws Exception {
        Files.writeString(folder.resolve("sales.csv"), "");
        assertThatThrownBy(() -> FileListing.list("file://" + folder.resolve("sale.csv")))
                .isInstanceOfSatisfying(
                        WeirException.class, e -> assertThat(e.hint()).contains("sales.csv"));
    }

    @Test
    void numbersLinesAcrossChunksAndResumesAtAnyRow() throws Exception {
        Random random = new Random(1);
        StringBuilder content = new StringBuilder("n,s\n");
        List<String> expected = new ArrayList<>();
        for (int n = 0, line = 2; n < 200_000; n++) {
            int breaks = n / 50_000 % 2 * random.nextInt(4);
            content.append(n).append(",\"").append("0,x\n".repeat(breaks)).append("\"\n");
            expected.add("rows.csv, line " + line + " {\"n\":" + n + "}");
            line += breaks + 1;
        }
        Path file = Files.writeString(folder.resolve("rows.csv"), content);
        assertThat(read(csv.wanting(0), FilePosition.START)).isEqualTo(expected);
        assertThat(read(csv, new FilePosition(file.toString(), 123_456))).isEqualTo(expected.subList(123_456, 200_000));
    }

    @ParameterizedTest
    @CsvSource({"gz,gz", "bz2,bzip2", "xz,xz", "deflate,deflate"})
    void readsCompressedFilesAndRefusesDamagedOnes(String ending, String method) throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(method, packed)) {
            out.write("1,a\n2,b\n".getBytes(StandardCharsets.UTF_8));
        }
        byte[] whole = packed.toByteArray();
        Path file = Files.write(folder.resolve("a.csv." + ending), whole);
        assertThat(read(csv, FilePosition.START)).hasSize(2);
        for (int length = 0; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> read(csv, FilePosition.START))
                    .as("cut to %d", length)
                    .hasMessageMatching("The compressed file .* is (truncated|damaged).")
                    .extracting(e -> ((WeirException) e).code())
                    .isEqualTo(ErrorCode.UNREADABLE_ROW);
        }
    }

    @Test
    void goesOnAfterAFileThatCannotBeRead() throws Exception {
        Path bad = Files.writeString(folder.resolve("a.csv.gz"), "1,not compressed\n");
        Path good = Files.writeString(folder.resolve("b.csv"), "1,a\n");
        try (FileBatches batches = new FileBatches(csv.format(), List.of(bad, good), FilePosition.START)) {
            assertThatThrownBy(batches::take).hasMessageContaining(bad + " is damaged");

            assertThat(batches.take().after()).isEqualTo(new FilePosition(good.toString(), 1));
            assertThat(batches.take()).isNull();
        }
    }

    @Test
    void readsTheDeclaredEncodingAndNoOther() throws Exception {
        for (String encoding : List.of("UTF-16", "UTF-16LE", "windows-1252")) {
            Files.writeString(folder.resolve("a.csv"), "n,s\n1,café\n", Charset.forName(encoding));
            assertThat(read(Decoding.csv("n INT, s STRING").with("encoding", encoding), FilePosition.START))
                    .containsExactly("a.csv, line 2 {\"n\":1,\"s\":\"café\"}");
        }
        Files.writeString(folder.resolve("a.csv"), "n,s\n1,café\n", StandardCharsets.UTF_16);
        for (Decoding wrong : List.of(csv, Decoding.csv("n INT, s STRING").with("encoding", "US-ASCII"))) {
            assertThatThrownBy(() -> read(wrong, FilePosition.START))
                    .isInstanceOfSatisfying(
                            WeirException.class, e -> assertThat(e.hint()).contains("'csv.encoding'"));
        }
    }

    @Test
    void refusesUtf8ThatIsDeclaredAsAOneByteEncoding() throws Exception {
        Files.writeString(folder.resolve("a.csv"), "1,café\n");
        assertThatThrownBy(() -> read(csv.with("encoding", "windows-1252"), FilePosition.START))
                .hasMessageEndingWith("is not text in windows-1252.");
    }

    @Test
    void setsAsideARowPastTheSizeLimit() throws Exception {
        String longest = "x".repeat(16 * MIB - 2);
        Files.writeString(
                folder.resolve("a.csv"), "1," + longest + "\n2," + longest + longest + "\n3,\"a\n4," + longest + "\n");
        assertThat(read(csv.wanting(0), FilePosition.START))
                .containsExactly(
                        "a.csv, line 1 {\"n\":1}",
                        "a.csv, line 2 !The row is longer than the limit of 16 MiB.",
                        "a.csv, line 3 !The quote that opens field 2 is never closed.",
                        "a.csv, line 4 {\"n\":4}");
    }

    @Test
    void setsAsideJsonPastTheLimits() throws Exception {
        Files.writeString(
                folder.resolve("a.json"),
                "{\"s\":\"" + "x".repeat(17 * MIB) + "\"}\n{\"x\":" + "[".repeat(100_000) + "}\n{\"a\":["
                        + "0,".repeat(1_000_000) + "0]}\n{\"a\":[1],\"x\":" + "[".repeat(999) + "]".repeat(999) + "}");
        assertThat(read(Decoding.json("a ARRAY<INT>"), FilePosition.START))
                .satisfiesExactly(
                        row -> assertThat(row).contains("line 1", "16 MiB"),
                        row -> assertThat(row).contains("line 2", "1000 levels"),
                        row -> assertThat(row).contains("line 3", "1000000 nested values"),
                        row -> assertThat(row).endsWith("line 4 {\"a\":[1]}"));
    }

    @Test
    void readsAnArrayOnOneLineThatIsLongerThanAnyRow() throws Exception {
        String element = "{\"n\":1,\"s\":\"" + "x".repeat(1000) + "\"}";
        Files.writeString(folder.resolve("a.json"), "[" + (element + ",").repeat(20_000) + element + "]");
        assertThat(read(Decoding.json("n INT"), FilePosition.START))
                .hasSize(20_001)
                .containsOnly("a.json, line 1 {\"n\":1}");
    }

    private List<String> read(Decoding decoding, FilePosition from) throws InterruptedException {
        List<String> rows = new ArrayList<>();
        List<Path> files = FileListing.list(folder.toString());
        List<Path> ended = new ArrayList<>();
        try (FileBatches batches = new FileBatches(decoding.format(), files, from)) {
            for (FileBatch batch; (batch = batches.take()) != null; ) {
                for (int i = 0; i < batch.rows().size(); i++) {
                    String position =
                            batch.rows().position(i).substring(folder.toString().length() + 1);
                    rows.add(position + " " + decoding.text(batch.rows(), i));
                }
                if (batch.endsFile()) {
                    ended.add(batch.file());
                }
            }
        }
        assertThat(ended).isEqualTo(files);
        return rows;
    }
}
