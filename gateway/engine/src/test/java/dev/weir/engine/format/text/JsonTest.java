package dev.weir.engine.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.text.Decoding.Row;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The inputs are written with ' for ". */
class JsonTest {
    private static final String COLUMNS = "n INT, s STRING";

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    static Stream<String> savedInOtherWays() {
        return Stream.of(
                "{'n':1,'s':'a'}\n{'n':2,'s':'b'}",
                "\ufeff{'n':1,'s':'a'}\r\n\r\n  {'s': 'b', 'n': '2', 'x': {'n': 9}} \r\n",
                "{'N':1,'S':'a'}{'N':7,'n':2,'s':'b','S':'x'}",
                "[{'n':1,'s':'a'},{'n':2,'s':'b'}]",
                "[{'n':1,'s':'a'}]\n[]\n[{'n':2.0,'\\u0073':'\\u0062'}]\n",
                "[\n  {\n    'n' : 1,\n    's' : 'a'\n  },\n  {\n    'n' : 2,\n    's' : 'b'\n  }\n]\n",
                "{\n\t'n': 1,\n\t's': 'a'\n}\n{\n\t'n': 2,\n\t's': 'b'\n}\n");
    }

    @ParameterizedTest
    @MethodSource("savedInOtherWays")
    void givesTheCleanTable(String file) {
        assertThat(Decoding.json(COLUMNS).rowsAtEveryCut(json(file)))
                .extracting(Row::text)
                .containsExactly(json("{'n':1,'s':'a'}"), json("{'n':2,'s':'b'}"));
    }

    @Test
    void aBrokenLineSpoilsNoOther() {
        String file =
                "{'n':1,'x':\n{'n':2}\n{'n':3,'x':[1,]}\n[2026] started\n{'n':5} ok\n{'n':6,'x':'a\n{'n':7}\n{'n':8";
        assertThat(Decoding.json(COLUMNS).wanting(0).rowsAtEveryCut(json(file)))
                .extracting(row -> row.line() + (row.isBad() ? "!" : ""))
                .containsExactly("1!", "2", "3!", "4!", "5!", "6!", "7", "8!");
    }

    @Test
    void aBrokenObjectOverSeveralLinesIsOneRow() {
        String broken = "{\n  'n': oops,\n  'x': [\n    {'n': 9}\n  ]\n";
        for (String end : List.of("}\n", "")) {
            assertThat(Decoding.json(COLUMNS).rowsAtEveryCut(json(broken + end + "{\n  'n': 2\n}\n")))
                    .satisfiesExactly(
                            first -> assertThat(first.raw())
                                    .isEqualTo(json(broken + end).strip()),
                            second -> assertThat(second.text()).isEqualTo(json("{'n':2,'s':null}")));
        }
    }

    @Test
    void aBrokenElementSpoilsNoOtherAndACutArrayIsNoticed() {
        assertThat(Decoding.json(COLUMNS).rowsAtEveryCut(json("[{'n':1},{'n':,'s':'},'},5,{'n':4}")))
                .extracting(row -> (row.isBad() ? "!" : "") + row.raw())
                .containsExactly(json("{'n':1}"), json("!{'n':,'s':'},'}"), "!5", json("{'n':4}"), "!");
    }

    @Test
    void readsNestedTypes() {
        Decoding json =
                Decoding.json("r ROW<a ARRAY<ROW<x INT>>, m MAP<STRING, DOUBLE>>, b MULTISET<STRING>, t STRING");
        assertThat(json.texts(json("""
                        {'r': {'m': {'k\\n': 1.5}, 'a': [{'x': 1}, null, {}]}, 'b': {'p': 2}, 't': {'a b': [1, '\\' ']}}
                        {'r': {'a': [{'x': 1.5}]}}
                        {'r': {'a': 3}}
                        """)))
                .containsExactly(
                        json("{'r':{'a':[{'x':1},null,{'x':null}],'m':{'k\\n':1.5}},'b':{'p':2},"
                                + "'t':'{\\'a b\\':[1,\\'\\\\\\' \\']}'}"),
                        json("!Column 'r.a[].x' holds '1.5', which is not a whole number."),
                        json("!Column 'r.a' holds '3', which is not a JSON array."));
    }

    @Test
    void refusesTextThatPostgresCannotStore() {
        assertThat(Decoding.json(COLUMNS).texts(json("{'s':'a\\u0000b'}\n{'s':'\\ud83d'}\n{'s':'\\ud83d\\ude42'}")))
                .satisfiesExactly(
                        nul -> assertThat(nul).contains("NUL"),
                        half -> assertThat(half).contains("surrogate"),
                        pair -> assertThat(pair).contains("🙂"));
    }

    @Test
    void namesAColumnThatNoRowHas() {
        Decoding json = Decoding.json("n INT, amount INT");
        json.rows(json("{'n':1,'amont':2}"));
        assertThat(json.notices()).singleElement().asString().contains("\"amount\"", "Did you mean \"amont\"?");
    }

    @Test
    void explainsTheNullsOfOneRow() {
        byte[] message = json("{'n':null,'tyme':2}").getBytes(StandardCharsets.UTF_8);
        MessageBatch batch = Decoding.json("n INT, `time` INT, s STRING")
                .wanting(0, 1)
                .format()
                .decode(List.of(message), index -> "");
        assertThat(batch.absentFields(0)).isEqualTo(json("The row has no field 'time'. Did you mean 'tyme'?"));
    }

    @Test
    void canRequireFields() {
        Decoding json = Decoding.json(COLUMNS).with("fail-on-missing-field", "true");
        assertThat(json.texts(json("{'n':1}\n{'n':1,'s':null}")))
                .containsExactly(json("!The row has no field 's'."), json("{'n':1,'s':null}"));
        assertThatThrownBy(json.with("ignore-parse-errors", "true")::format).hasMessageContaining("contradict");
    }

    @Test
    void everyMessageGivesARow() {
        Decoding json = Decoding.json(COLUMNS).wanting(0);
        List<byte[]> values = Stream.of("{'n':1,'s':'\\u0000'}", null, "[{'n':2},{'n':3}]", "", "{'n':4}\nx", "{'n':5}")
                .map(text -> text == null ? null : json(text).getBytes(StandardCharsets.UTF_8))
                .toList();
        MessageBatch batch = json.format().decode(values, index -> "offset " + index);
        assertThat(IntStream.range(0, batch.size())
                        .mapToObj(i -> batch.position(i) + " "
                                + (batch.problem(i) == null ? batch.row(i).getInt(0) : "!")))
                .containsExactly(
                        "offset 0 1",
                        "offset 1 !",
                        "offset 2 2",
                        "offset 2 3",
                        "offset 3 !",
                        "offset 4 !",
                        "offset 5 5");
        assertThat(batch.raw(5)).isEqualTo(json("{'n':4}\nx"));
        assertThat(batch.wholeRow(0)).isEqualTo(json("{'n':1,'s':'\\\\u0000'}"));
        assertThat(Arrays.asList(batch.wholeRow(2), batch.wholeRow(3)))
                .containsExactly(json("{'n':2,'s':null}"), json("{'n':3,'s':null}"));
    }
}
