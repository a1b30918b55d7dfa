package dev.weir.engine.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.text.Decoding.Row;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;

/** Holds the readers against commons-csv and Jackson, with the input cut at every offset. */
class IndependentParsersTest {
    private static final ObjectMapper JACKSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final String[] PIECES = {
        "a",
        "0123456789",
        " ",
        ",",
        ";",
        "\t",
        "\"",
        "\\",
        "\n",
        "\r",
        "\r\n",
        "é",
        "ộ",
        "🙂",
        "#",
        "{",
        "}",
        "]",
        "\u0001"
    };

    private final Random random = new Random(4180);

    @Test
    void csvAgreesWithCommonsCsv() throws IOException {
        for (int round = 0; round < 250; round++) {
            CSVFormat dialect = CSVFormat.RFC4180
                    .builder()
                    .setDelimiter(pick(",", ";", "\t", "§"))
                    .setRecordSeparator(pick("\n", "\r\n", "\r"))
                    .setQuoteMode(pick(QuoteMode.MINIMAL, QuoteMode.ALL))
                    .get();
            StringBuilder file = new StringBuilder();
            for (int row = random.nextInt(5); row >= 0; row--) {
                dialect.printRecord(file, text(), "x" + text(), text());
            }
            String content = file.substring(
                    0, file.length() - pick(0, dialect.getRecordSeparator().length()));
            List<String> expected = new ArrayList<>();
            for (CSVRecord row : CSVParser.parse(content, dialect)) {
                long line = (content.substring(0, (int) row.getCharacterPosition()) + ".")
                        .lines()
                        .count();
                expected.add(line + " "
                        + JACKSON.createObjectNode()
                                .put("r", row.get(2))
                                .put("p", row.get(0))
                                .put("q", row.get(1)));
            }
            Decoding csv = Decoding.csv("p STRING, q STRING, r STRING")
                    .with("field-delimiter", dialect.getDelimiterString())
                    .wanting(2, 0, 1);
            assertThat(csv.rowsAtEveryCut(content))
                    .extracting(row -> row.line() + " " + row.text())
                    .as(content)
                    .isEqualTo(expected);
        }
    }

    @Test
    void jsonAgreesWithJackson() throws IOException {
        Decoding json =
                Decoding.json("s STRING, a_rather_long_name_for_a_key BIGINT, a ARRAY<STRING>, m MAP<STRING, BOOLEAN>");
        for (int round = 0; round < 80; round++) {
            ObjectWriter writer = pick(JACKSON.writer(), JACKSON.writerWithDefaultPrettyPrinter());
            writer = pick(writer, writer.with(JsonWriteFeature.ESCAPE_NON_ASCII));
            List<String> objects = new ArrayList<>();
            List<JsonNode> expected = new ArrayList<>();
            for (int row = random.nextInt(3); row >= 0; row--) {
                objects.add(writer.writeValueAsString(object()));
                ObjectNode read = (ObjectNode) JACKSON.readTree(objects.get(objects.size() - 1));
                ObjectNode declared = JACKSON.createObjectNode();
                List.of("s", "a_rather_long_name_for_a_key", "a", "m").forEach(key -> declared.set(key, read.get(key)));
                expected.add(declared);
            }
            String content =
                    pick(String.join(pick("\n", "\r\n"), objects), "[" + String.join(pick(",", ",\n"), objects) + "]");
            List<Row> rows = json.rowsAtEveryCut(content);
            assertThat(rows)
                    .extracting(row -> JACKSON.readTree(row.text()))
                    .as(content)
                    .isEqualTo(expected);
            for (int row = 0, at = 0;
                    row < rows.size();
                    at += objects.get(row++).length()) {
                at = content.indexOf(objects.get(row), at);
                assertThat(rows.get(row).line())
                        .isEqualTo(content.substring(0, at + 1).lines().count());
            }
        }
    }

    @Test
    void aDamagedLineIsUnreadableJustWhenJacksonRefusesIt() {
        Decoder format = Decoding.json("s STRING").wanting().format();
        int refused = 0;
        for (int round = 0; round < 20_000; round++) {
            String intact = object().toString();
            String line = "{" + damage(intact.substring(1), "{}[]\",:\\ 0-+.eEtnu\t\0x");
            boolean valid = true;
            try {
                JACKSON.readTree(line);
            } catch (JsonProcessingException e) {
                valid = false;
                refused++;
            }
            MessageBatch batch = format.decode(
                    List.of(intact.getBytes(StandardCharsets.UTF_8), line.getBytes(StandardCharsets.UTF_8)),
                    index -> "");
            assertThat(batch.size() == 2 && batch.problem(1) == null).as(line).isEqualTo(valid);
        }
        assertThat(refused).isBetween(5000, 19_000);
    }

    @Test
    void damagedFilesGiveTheSameRowsAtEveryCut() throws IOException {
        Decoding csv =
                Decoding.csv("n INT, s STRING").with("escape-character", "\\").with("allow-comments", "true");
        Decoding json = Decoding.json("s STRING");
        for (int round = 0; round < 300; round++) {
            csv.rowsAtEveryCut(damage(damage("1,\"a\r\nb\"\r\n2,c\n3,\"d\"\"\"\n4,\\,\n", "\",\r\n\\# "), "\",\r\n\\"));
            String sample = pick(
                    "{\"s\":\"é\"}\r\n{\"s\":true}\n {\"s\":[1]}\n",
                    "[{\"s\":1.5e3}, {\"s\":\"\\u00e9\"},\r\n {\"s\":{}}]\n",
                    "[\n {\n  \"s\": null\n },\n {\n  \"s\": 2\n }\n]",
                    "{\r\n \"s\": 1\r\n}\r\n\ufeff{\r\n \"s\": 2\r\n}");
            json.rowsAtEveryCut(damage(damage(sample, "{}[],\"\n\r "), "{}[],\"\n\\x"));
        }
    }

    private String damage(String text, String alphabet) {
        List<String> characters =
                new ArrayList<>(text.codePoints().mapToObj(Character::toString).toList());
        int at = random.nextInt(characters.size());
        String added = String.valueOf(alphabet.charAt(random.nextInt(alphabet.length())));
        characters.set(at, pick("", added, added + characters.get(at)));
        return String.join("", characters);
    }

    private ObjectNode object() {
        ObjectNode object = JACKSON.createObjectNode();
        List<Runnable> fields = new ArrayList<>(List.of(
                () -> object.put("s", pick(text(), null)),
                () -> object.put("a_rather_long_name_for_a_key", random.nextLong() >> random.nextInt(64)),
                () -> object.put("a_rather_long_name_for_a_kex", random.nextGaussian() * 1e9),
                () -> object.putArray("a").add(text()).addNull(),
                () -> object.putObject("m").put(text(), random.nextBoolean()),
                () -> fill(object.putArray("x" + text()), 2)));
        if (random.nextBoolean()) {
            Collections.shuffle(fields, random);
        }
        fields.subList(0, random.nextInt(fields.size() + 1)).forEach(Runnable::run);
        return object;
    }

    private void fill(ArrayNode array, int depth) {
        for (int i = random.nextInt(3); i > 0 && depth > 0; i--) {
            fill(array.add(random.nextFloat()).addObject().put("s", text()).putArray("a"), depth - 1);
        }
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(4); i > 0; i--) {
            text.append(pick(PIECES));
        }
        return text.toString();
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
