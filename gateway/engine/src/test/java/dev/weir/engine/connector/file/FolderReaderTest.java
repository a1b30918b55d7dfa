package dev.weir.engine.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderReaderTest {
    private static final long A_MINUTE = 60_000;
    private static final long A_DAY = 24 * 60 * A_MINUTE;

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("rotations", 60));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachLineCountsOnceThroughRotationsRestartsAndRebuilds(long seed) throws Exception {
        Random random = new Random(seed * 7919);
        boolean json = random.nextBoolean();
        int listingOdds = 1 + random.nextInt(6);
        try (FolderRig rig = rigFor(seed, json)) {
            RotatingLog log = new RotatingLog(folder.resolve("app.log"), json, random, () -> {
                if (random.nextInt(listingOdds) == 0) {
                    rig.list(random.nextBoolean());
                }
                if (random.nextInt(10) == 0) {
                    rig.restart(random);
                }
                if (seed % 2 == 1 && random.nextInt(15) == 0) {
                    rig.replace(rig);
                }
            });
            rig.flush();
            for (int step = 0; step < 25; step++) {
                log.step();
            }
            assertHasEachOnce(rig, log);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 3, 4, 5})
    void eachLineCountsOnceWhileRotationsRaceTheListings(long seed) throws Exception {
        try (FolderRig rig = rigFor(seed, false)) {
            Random random = new Random(seed);
            RotatingLog log =
                    new RotatingLog(folder.resolve("app.log"), false, random, () -> Thread.sleep(random.nextInt(2)));
            rig.flush();
            FutureTask<?> writing = new FutureTask<>(() -> {
                for (int step = 0; step < Integer.getInteger("races", 80); step++) {
                    log.step();
                }
                return null;
            });
            new Thread(writing).start();
            while (!writing.isDone()) {
                rig.flush();
            }
            writing.get();
            assertHasEachOnce(rig, log);
        }
    }

    /** The log is named by its folder, by a pattern, or by its own path. */
    private FolderRig rigFor(long seed, boolean json) {
        String format = json ? "json" : "csv";
        return switch ((int) (seed % 3)) {
            case 0 -> new FolderRig(folder, format);
            case 1 -> new FolderRig(folder, format, "source.path.regex-pattern", ".*\\.log");
            default -> new FolderRig(folder.resolve("app.log"), format);
        };
    }

    private static void assertHasEachOnce(FolderRig rig, RotatingLog log) throws Exception {
        List<Long> lasting = log.written.stream()
                .filter(number -> !log.fleeting.contains(number))
                .toList();
        List<Long> read = rig.flush().stream().sorted().toList();
        assertThat(rig.rejected).isEmpty();
        assertThat(new HashSet<>(read).size()).as("distinct rows").isEqualTo(read.size());
        assertThat(new HashSet<>(log.written).containsAll(read))
                .as("only whole lines")
                .isTrue();
        assertThat(new HashSet<>(read).containsAll(lasting)).as("every line").isTrue();
        List<Long> again = rig.readAgain().stream().sorted().toList();
        assertThat(new HashSet<>(again).size()).as("distinct rows again").isEqualTo(again.size());
        if (log.fleeting.isEmpty()) {
            assertThat(again.equals(read)).as("the same rows again").isTrue();
        }
    }

    @Test
    void halfALineWaitsThroughAFlush() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            Path file = write("a.csv", "1\n12");
            assertThat(rig.flush()).containsExactly(1L);
            Files.writeString(file, "345\n", APPEND);
            assertThat(rig.flush()).containsExactly(1L, 12345L);
        }
    }

    @Test
    void aFinishedFileNeedsNoLastLineEndAndTimeWaitsForIt() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            write("1.csv", "1\n2");
            write("2.csv", "3\n");
            assertThat(rig.list(false)).containsExactly(1L);
            assertThat(rig.flush()).containsExactly(1L, 3L);
            rig.clockAhead = A_MINUTE;
            assertThat(rig.list(false)).containsExactly(1L, 3L, 2L);
            assertThat(rig.heldTime).containsExactly(3L);
        }
    }

    @Test
    void aRestartGoesOnWaitingAndAFileThatWasPutOffIsNotForgotten() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            write("2.csv", "1\n2");
            assertThat(rig.flush()).containsExactly(1L);
            rig.restartFromLast();
            write("1.csv", "3\n");
            assertThat(rig.list(false)).containsExactly(1L);
            rig.clockAhead = A_MINUTE;
            assertThat(rig.list(false)).containsExactly(1L, 2L, 3L);
        }
    }

    @Test
    void goesOnWhereFlinksOwnReaderHadGotTo() throws Exception {
        String changes = """
            {"op": "c", "after": {"f0": 1}}
            {"op": "u", "before": {"f0": 1}, "after": {"f0": 2}}
            {"op": "c", "after": {"f0": 3}}
            """;
        Path finished = write("a.json", "{\"op\": \"c\", \"after\": {\"f0\": 9}}\n");
        Path begun = write("b.json", changes);
        try (FolderRig rig = new FolderRig(folder, "debezium-json")) {
            assertThat(rig.inherit(Map.of(begun, 2L))).as("within an update").isFalse();
            assertThat(rig.inherit(Map.of(finished, InheritedFiles.WHOLE, begun, 3L)))
                    .isTrue();
            assertThat(rig.flush()).containsExactly(3L);
        }
    }

    @Test
    void aJsonObjectIsWholeOnceItIsClosed() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "json")) {
            Path file = write("a.json", "{\"f0\": 1}\n{\n  \"f0\": 2");
            assertThat(rig.flush()).containsExactly(1L);
            Files.writeString(file, "3\n}", APPEND);
            assertThat(rig.flush()).containsExactly(1L, 23L);
            Path array = write("b.json", "[\n{\"f0\": 4},\n{\"f0\": 5}");
            assertThat(rig.flush()).containsExactly(1L, 23L, 4L);
            Files.writeString(array, "]", APPEND);
            assertThat(rig.flush()).containsExactly(1L, 23L, 4L, 5L);
            assertThat(rig.rejected).isEmpty();
        }
    }

    @Test
    void aWriterThatStopsAtTheEndOfABlockIsWaitedFor() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            Path file = write("a.csv", "1234\n".repeat(819) + "9");
            rig.clockAhead = A_MINUTE;
            assertThat(rig.flush()).hasSize(819);
            Files.writeString(file, "876\n", APPEND);
            assertThat(rig.flush()).hasSize(820).endsWith(9876L);
        }
    }

    @Test
    void aWriterThatHasTheFileOpenMayPauseForAnyTimeAndHoldsNoOtherFileUp() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            rig.clockAhead = A_DAY;
            try (OutputStream writer = Files.newOutputStream(folder.resolve("a.csv"))) {
                writer.write("1\n12".getBytes(UTF_8));
                write("b.csv", "2\n");
                rig.list(false);
                assertThat(rig.list(false)).containsExactly(1L, 2L);
                writer.write("345".getBytes(UTF_8));
                assertThat(rig.flush()).containsExactly(1L, 2L);
            }
            assertThat(rig.flush()).containsExactly(1L, 2L, 12345L);
        }
    }

    @Test
    void aLogIsWaitedForUntilItIsRotatedThoughAnUploadIsNot() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            rig.clockAhead = A_MINUTE;
            Path log = write("app.log", "1\n");
            rig.flush();
            Files.writeString(log, "12", APPEND);
            assertThat(rig.flush()).containsExactly(1L);
            rig.restartFromLast();
            assertThat(rig.flush()).containsExactly(1L);
            Files.move(Files.writeString(log, "345", APPEND), folder.resolve("app.log.1"));
            assertThat(rig.flush()).containsExactly(1L, 12345L);

            Path upload = write("b.csv", "1234\n".repeat(819) + "9");
            rig.flush();
            Files.writeString(upload, "87", APPEND);
            assertThat(rig.flush()).hasSize(822).endsWith(987L);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"csv|-|12", "json|{\"f0\": -1|2}", "json|[{\"f0\": -1|2}]"})
    void anUnreadableEndingIsSetAsideAndStillCountsOnceItIsWhole(String format, String start, String rest)
            throws Exception {
        try (FolderRig rig = new FolderRig(folder, format)) {
            rig.clockAhead = A_DAY;
            Path file = write("a", (format.equals("csv") ? "1\n" : "{\"f0\": 1}\n") + start);
            rig.flush();
            assertThat(rig.flush()).containsExactly(1L);
            assertThat(rig.rejected).isNotEmpty().doesNotHaveDuplicates();
            Files.writeString(file, rest + "\n", APPEND);
            assertThat(rig.flush()).containsExactly(1L, -12L);
            assertThat(rig.readAgain()).containsExactly(1L, -12L);
        }
    }

    @Test
    void theRestOfALineThatWasCountedIsSetAsideAndReadingAgainGivesTheWholeLine() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            rig.clockAhead = A_DAY;
            Path file = write("a.csv", "1");
            assertThat(rig.flush()).containsExactly(1L);
            Files.writeString(file, "\n2", APPEND);
            assertThat(rig.flush()).containsExactly(1L, 2L);
            Files.writeString(file, "3\n4\n", APPEND);
            assertThat(rig.flush()).containsExactly(1L, 2L, 4L);
            assertThat(rig.rejected).singleElement().asString().startsWith("3: This is the rest of a line");
            Files.writeString(file, "5\n", APPEND);
            assertThat(rig.readAgain()).containsExactly(1L, 23L, 4L);
        }
    }

    @Test
    void anEqualFileIsNewIfItsOriginalStaysAndAFlushWaitsToKnow() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv", "source.finished-after", "500 ms")) {
            write("orders.csv", "1\n2\n");
            write("orders-2.csv", "1\n2\n");
            write("orders_3.csv", "1\n");
            assertThat(rig.flush()).containsExactlyInAnyOrder(1L, 2L, 1L, 2L, 1L);
            rig.replace(rig);
            assertThat(rig.flush()).hasSize(5);
            assertThat(rig.rejected).isEmpty();
        }
    }

    @Test
    void anEqualFileIsACopyIfItsOriginalIsThenTruncated() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            Path log = write("app.log", "1\n1\n");
            rig.flush();
            Files.copy(log, folder.resolve("app-20260302.log"));
            Files.writeString(log, "2\n", APPEND);
            assertThat(rig.list(false)).containsExactly(1L, 1L, 2L);
            assertThat(rig.heldTime).containsExactly(2L);
            write("app.log", "3\n");
            rig.clockAhead = A_MINUTE;
            assertThat(rig.flush()).containsExactly(1L, 1L, 2L, 3L);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEqualFileIsNewAfterTheOtherWasClearedAway(boolean whileStopped) throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            Path last = write("orders.csv", "1\n");
            for (String next : List.of("orders-2.csv", "orders-3.csv", "returns.csv")) {
                Files.setLastModifiedTime(last, FileTime.fromMillis(System.currentTimeMillis() - A_MINUTE));
                rig.flush();
                if (whileStopped) {
                    // With the file no longer open, the next one may get its inode.
                    rig.restartFromLast();
                }
                Files.delete(last);
                last = write(next, "1\n");
            }
            assertThat(rig.flush()).hasSize(4);
        }
    }

    @Test
    void aLogMayRepeatItselfAfterARotation() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            Path log = write("app.log", "1\n1\n");
            rig.flush();
            Files.copy(log, folder.resolve("app.log.1"));
            write("app.log", "1\n");
            assertThat(rig.flush()).hasSize(3);
        }
    }

    @Test
    void aCopyThatStaysBesideItsLogIsListedOnce() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            Files.copy(write("app.log", "1\n"), folder.resolve("app.log.1"));
            rig.flush();
            rig.clockAhead = A_MINUTE;
            rig.flush();
            assertThat(rig.flush()).containsExactly(1L);
            assertThat(rig.rejected).singleElement().asString().contains("is a copy of the log");
        }
    }

    @Test
    void equalFilesOfUnrelatedNamesBothCount() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            write("part-1.csv", "1\n");
            write("part-2.csv", "1\n");
            assertThat(rig.flush()).containsExactly(1L, 1L);
            write("part-10.csv", "1\n");
            assertThat(rig.flush()).containsExactly(1L, 1L, 1L);
        }
    }

    @Test
    void aPatternKeepsOutOlderRotationsAndOtherFiles() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv", "source.path.regex-pattern", ".*/app\\.log")) {
            Path old = write("app.log.1", "f0\n1\n");
            Path log = write("app.log", "f0\n");
            write("app-secret.log", "f0\n2\n");
            assertThat(rig.flush()).isEmpty();
            Files.move(old, folder.resolve("app.log.2"));
            Files.move(Files.writeString(log, "3\n", APPEND), folder.resolve("app-2026-03-02.log"));
            write("app.log", "f0\n4\n");
            assertThat(rig.flush()).containsExactly(3L, 4L);
        }
    }

    @Test
    void aRebuildReadsTheRotationsOfTheLogsThatItStillWants() throws Exception {
        try (FolderRig old = new FolderRig(folder, "csv", "source.path.regex-pattern", ".*[.]log");
                FolderRig narrower = new FolderRig(folder.resolve("app.log"), "csv");
                FolderRig wider = new FolderRig(folder, "csv")) {
            write("app.log.9", "1\n");
            Path log = write("app.log", "2\n");
            Path other = write("app-other.log", "3\n");
            old.flush();
            Files.move(log, folder.resolve("app.log.old"));
            Files.move(other, folder.resolve("app-other.log.1"));
            write("app.log", "4\n");
            assertThat(old.flush()).containsExactlyInAnyOrder(2L, 3L, 4L);
            narrower.replace(old);
            assertThat(narrower.flush()).containsExactly(2L, 4L);
            wider.replace(old);
            assertThat(wider.flush()).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
        }
    }

    @Test
    void aLogThatIsMovedOutOfSightOrDeletedIsReadToItsEnd() throws Exception {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        try (FolderRig rig = new FolderRig(logs, "csv")) {
            Path log = write("logs/app.log", "1\n");
            assertThat(rig.flush()).containsExactly(1L);
            Path old = Files.move(Files.writeString(log, "2\n", APPEND), folder.resolve("app.log.1"));
            write("logs/app.log", "4\n");
            assertThat(rig.flush()).containsExactly(1L, 2L, 4L);
            Files.writeString(old, "3\n", APPEND);
            Files.delete(Files.writeString(log, "5\n", APPEND));
            assertThat(rig.flush()).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L);
            Files.move(old, logs.resolve("app.log.1"));
            assertThat(rig.flush()).hasSize(5);
        }
    }

    @Test
    void generationsAreReadOldestFirst() throws Exception {
        try (FolderRig rig = new FolderRig(folder, "csv")) {
            write("app.log.10", "1\n");
            write("app.log.2", "2\n");
            write("app.log.1", "3\n");
            write("app.log", "4\n");
            assertThat(rig.flush()).containsExactly(1L, 2L, 3L, 4L);
        }
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
