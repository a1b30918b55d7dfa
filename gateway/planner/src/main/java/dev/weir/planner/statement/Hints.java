package dev.weir.planner.statement;

import dev.weir.planner.statement.SqlTokens.Word;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;
import org.apache.flink.sql.parser.validate.FlinkSqlConformance;
import org.apache.flink.table.planner.hint.FlinkHints;
import org.apache.flink.table.planner.parse.CalciteParser;

/** Finds {@code OPTIONS} hints by their tokens, since a walk of Flink's syntax tree does not reach every one. */
public final class Hints {
    /** A table option that a hint overrides, and where that hint starts. */
    public record HintedOption(String key, Word hint) {}

    private static final CalciteParser PARSER = new CalciteParser(SqlParser.config()
            .withParserFactory(FlinkSqlParserImpl.FACTORY)
            .withConformance(FlinkSqlConformance.DEFAULT)
            .withLex(Lex.JAVA));

    private Hints() {}

    public static List<HintedOption> optionsIn(SqlTokens tokens) {
        List<HintedOption> options = new ArrayList<>();
        int start = -1;
        for (int i = 0; i < tokens.words().size(); i++) {
            if (tokens.get(i).is("/*+")) {
                start = i;
            } else if (start >= 0 && tokens.get(i).is("*/")) {
                Word opening = tokens.get(start);
                SqlSelect select = (SqlSelect) PARSER.parse("SELECT " + tokens.between(start, i) + " 1");
                select.getHints().stream()
                        .map(SqlHint.class::cast)
                        .filter(hint -> hint.getName().equalsIgnoreCase(FlinkHints.HINT_NAME_OPTIONS))
                        .flatMap(hint -> hint.getOptionKVPairs().keySet().stream())
                        .forEach(key -> options.add(new HintedOption(key, opening)));
                start = -1;
            }
        }
        return options;
    }
}
