package dev.weir.engine.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.text.Decoding.Row;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest {
    private static final String COLUMNS = "account_id INT, branch STRING, amount DECIMAL(5,2)";

    static Stream<String> savedInOtherWays() {
        return Stream.of(
                "1,HN,2.50\n2,SG,3\n",
                "account_id,branch,amount\n1,HN,2.50\n2,SG,3",
                "\ufeffaccount_id,branch,amount\r\n1,HN,2.50\r\n2,SG,3\r\n",
                "\ufeff1,HN,2.50\r2,SG,3\r",
                "account_id;branch;amount\n1;HN;2.50\n2;SG;3\n",
                "1\tHN\t2.50\n2\tSG\t3\n",
                "sep=|\naccount_id|branch|amount\n1|HN|2.50\n2|SG|3\n",
                "Account ID,BRANCH,Amount\n1,HN,2.50\n2,SG,3\n",
                "amount,note,branch,accountId,\n2.50,\"a\nb\",HN,1,\n3,,SG,2,\n",
                "\n\naccount_id,branch,amount\n\n1,HN,2.50\n,,\n  \n2,SG,3\n,,\n",
                "Sales report,,\nBranch,all,\nMade 2026-03-02,,\n,,\naccount_id,branch,amount\n1,HN,2.50\n2,SG,3\n",
                "2026,,\naccount_id,branch,amount\n1,HN,2.50\n2,SG,3\n",
                "Sales, by branch\naccount_id;branch;amount\n1;HN;2.50\n2;SG;3\n",
                "\"account_id\",\"branch\",\"amount\"\n\"1\",\"HN\",\"2.50\"\n\"2\",\"SG\",\"3\"\n",
                "account_id, branch, amount\n1, HN, 2.50\n2, \"SG\", 3\n",
                "\"account_id\", \"branch\", \"amount\"\n1, \"HN\", 2.50\n2, \"SG\", 3\n",
                "account_id,branch,amount\n1,HN,2.50\n\ufeffaccount_id,branch,amount\n2,SG,3\n");
    }

    @ParameterizedTest
    @MethodSource("savedInOtherWays")
    void givesTheCleanTable(String file) {
        assertThat(Decoding.csv(COLUMNS).rowsAtEveryCut(file))
                .extracting(Row::text)
                .containsExactly(
                        "{\"account_id\":1,\"branch\":\"HN\",\"amount\":2.50}",
                        "{\"account_id\":2,\"branch\":\"SG\",\"amount\":3.00}");
    }

    @Test
    void saysWhenItSkipsATitle() {
        Decoding csv = Decoding.csv(COLUMNS);
        assertThat(csv.rows("Sales\n\naccount_id,branch,amount\nx,HN,1"))
                .extracting(Row::line)
                .containsExactly(4);
        assertThat(csv.notices()).singleElement().asString().contains("above the header", "line 3");
    }

    @Test
    void keepsRowsAboveALaterHeader() {
        assertThat(Decoding.csv(COLUMNS).rows("1,HN,2\naccount_id,branch,amount\n2,SG,3"))
                .extracting(Row::isBad)
                .containsExactly(false, true, false);
    }

    @Test
    void aValueThatEqualsAColumnNameIsData() {
        assertThat(Decoding.csv("n INT, error STRING").texts("1,error\n"))
                .containsExactly("{\"n\":1,\"error\":\"error\"}");
    }

    @Test
    void namesAColumnThatTheHeaderLacks() {
        String file = "account_id,brunch,amount\n1,HN,2\n";
        assertThatThrownBy(() -> Decoding.csv(COLUMNS).rows(file))
                .hasMessage("The header of f has no column \"branch\".")
                .extracting(e -> ((WeirException) e).hint())
                .isEqualTo("Did you mean \"brunch\"?");
        Decoding unwanted = Decoding.csv(COLUMNS).wanting(0);
        assertThat(unwanted.texts(file)).containsExactly("{\"account_id\":1}");
        assertThat(unwanted.notices()).singleElement().asString().contains("\"branch\"", "\"brunch\"");
        assertThat(Decoding.csv(COLUMNS).with("header", "skip").wanting(1).texts(file))
                .containsExactly("{\"branch\":\"HN\"}");
    }

    @Test
    void aHeaderOfOtherNamesIsNeverData() {
        assertThat(Decoding.csv(COLUMNS).wanting(1).texts("Konto,Filiale,Betrag\n1,HN,2\n"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("\"Konto\"", "'csv.header' to 'skip'"),
                        second -> assertThat(second).isEqualTo("{\"branch\":\"HN\"}"));
    }

    @Test
    void refusesAHeaderThatNamesAColumnTwice() {
        assertThatThrownBy(() -> Decoding.csv("a INT, b INT").rows("a,b,b\n1,2,3"))
                .hasMessageContaining("more than one");
        assertThat(Decoding.csv("a INT, b INT").texts("B,a,b\n1,2,3")).containsExactly("{\"a\":2,\"b\":3}");
    }

    @Test
    void aQuoteThatNeverClosesSpoilsOneRow() {
        assertThat(Decoding.csv("n INT, s STRING").rowsAtEveryCut("1,\"a\nb\"\n2,\"cut\n3,\"c\"\n4,\"cut\n5,e\n"))
                .containsExactly(
                        new Row(1, "{\"n\":1,\"s\":\"a\\nb\"}", "1,\"a\nb\""),
                        new Row(3, "!The quote that opens field 2 is never closed.", "2,\"cut"),
                        new Row(4, "{\"n\":3,\"s\":\"c\"}", "3,\"c\""),
                        new Row(5, "!The quote that opens field 2 is never closed.", "4,\"cut"),
                        new Row(6, "{\"n\":5,\"s\":\"e\"}", "5,e"));
    }

    @Test
    void countsFieldsWhateverIsWanted() {
        assertThat(Decoding.csv(COLUMNS).wanting().texts("1,a,2\n1,a\n1,a,2,3\n"))
                .containsExactly("{}", "!The row has 2 fields instead of 3.", "!The row has 4 fields instead of 3.");
    }

    @Test
    void refusesTextThatPostgresCannotStore() {
        List<Row> rows = Decoding.csv("n INT, s STRING")
                .rows("1,ab\n2,a\0b\n3,caf\u00e9\n".getBytes(StandardCharsets.ISO_8859_1));
        assertThat(rows).extracting(Row::raw).containsExactly("1,ab", "2,a\\x00b", "3,caf\\xe9");
        assertThat(rows.get(1).text()).contains("\"a\\x00b\"", "NUL");
        assertThat(rows.get(2).text()).contains("not UTF-8", "'csv.encoding'");
    }

    @Test
    void followsFlinksOptions() {
        Decoding csv = Decoding.csv("s STRING, n INT, a ARRAY<INT>, r ROW<x STRING, y DATE>")
                .with("field-delimiter", "\\u00a7")
                .with("quote-character", "'")
                .with("escape-character", "\\")
                .with("allow-comments", "true")
                .with("array-element-delimiter", "::")
                .with("null-literal", "n/a");
        assertThat(csv.rowsAtEveryCut("# it's a note\n'a§''b'§n/a§1::n/a::3§©::2026-03-02\na\\§\\n§4§§\nn/a§§x§"))
                .extracting(Row::text)
                .containsExactly(
                        "{\"s\":\"a§'b\",\"n\":null,\"a\":[1,null,3],\"r\":{\"x\":\"©\",\"y\":\"2026-03-02\"}}",
                        "{\"s\":\"a§\\n\",\"n\":4,\"a\":[],\"r\":null}",
                        "!Column \"a[]\" holds \"x\", which is not a number.");
        assertThat(Decoding.csv("a STRING, b INT")
                        .with("disable-quote-character", "true")
                        .texts("\"x,1"))
                .containsExactly("{\"a\":\"\\\"x\",\"b\":1}");
    }

    @Test
    void namesTheCauseWhenNoRowFits() {
        assertThat(Decoding.csv(COLUMNS)
                        .with("field-delimiter", ",")
                        .texts("1;HN;2")
                        .get(0))
                .contains("'csv.field-delimiter'");
        assertThatThrownBy(() -> Decoding.csv(COLUMNS).rows("PK\3\4")).hasMessageContaining("workbook");
    }

    @Test
    void suggestsTheNullLiteral() {
        assertThat(Decoding.csv("a INT, b INT").texts("1,N/A").get(0)).endsWith("set 'csv.null-literal' to 'N/A'.");
    }

    @Test
    void checksOptionsAndTypes() {
        assertThatThrownBy(Decoding.csv(COLUMNS).with("field-delimeter", ";")::format)
                .extracting(e -> ((WeirException) e).hint())
                .isEqualTo("Did you mean \"csv.field-delimiter\"?");
        assertThatThrownBy(Decoding.csv(COLUMNS).with("field-delimiter", ";;")::format)
                .hasMessageContaining("one character");
        assertThatThrownBy(Decoding.csv(COLUMNS).with("allow-comments", "yes")::format)
                .hasMessageContaining("'true'");
        assertThatThrownBy(Decoding.csv(COLUMNS).with("encoding", "latin-99")::format)
                .hasMessageContaining("encoding");
        assertThatThrownBy(Decoding.csv(COLUMNS).with("timestamp-pattern", "yyyy-MM-dd hh:mm")::format)
                .hasMessageContaining("settles the date");
        assertThatThrownBy(Decoding.csv("m MAP<STRING, INT>")::format).hasMessageContaining("cannot read column \"m\"");
    }
}
