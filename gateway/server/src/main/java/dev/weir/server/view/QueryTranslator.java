package dev.weir.server.view;

import static org.apache.flink.table.utils.EncodingUtils.escapeIdentifier;

import dev.weir.engine.postgres.TableName;
import dev.weir.server.sql.Lexer.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a view's query in Flink's SQL, clause by clause. */
final class QueryTranslator {
    /** A stored stream's generated columns. PostgreSQL's {@code *} includes them, and Flink's does not. */
    static final Set<String> GENERATED = Set.of("weir_xid", "weir_row", "weir_time");

    /** @param leftOut the places in its select list that held generated columns */
    private record Query(String sql, List<Integer> leftOut) {}

    private final ViewText text;
    private final ExpressionTranslator expressions;
    private final Function<TableName, String> relations;
    private final Set<String> withNames = new HashSet<>();
    private final Set<String> hidden = new TreeSet<>();

    QueryTranslator(
            ViewText text, Operations operations, PostgresView.TextRules rules, Function<TableName, String> relations) {
        this.text = text;
        this.relations = relations;
        expressions = new ExpressionTranslator(text, operations, rules, this::subquery);
    }

    String whole() {
        String sql = query().sql;
        text.require(text.atEnd());
        return sql;
    }

    Set<String> hidden() {
        return hidden;
    }

    private String subquery() {
        return query().sql;
    }

    private Query query() {
        StringBuilder sql = new StringBuilder();
        if (text.skip("with")) {
            sql.append("WITH ")
                    .append(String.join(", ", text.list(this::withQuery)))
                    .append(' ');
        }
        Query first = operand();
        sql.append(first.sql);
        while (text.at("union", "intersect", "except")) {
            String operator =
                    text.keyword("union", "intersect", "except").orElseThrow() + (text.skip("all") ? " ALL" : "");
            Query next = operand();
            if (!next.leftOut.equals(first.leftOut) || !(next.leftOut.isEmpty() || operator.equals("UNION ALL"))) {
                throw Untranslatable.generated(hidden.iterator().next() + " in " + operator);
            }
            sql.append(' ').append(operator).append(' ').append(next.sql);
        }
        // A table has no order, so without a LIMIT this changes nothing.
        if (text.skip("order", "by")) {
            text.list(expressions::sortKey);
        }
        return new Query(sql.toString(), first.leftOut);
    }

    private String withQuery() {
        String name = text.name();
        String columns = text.at('(') ? names() : "";
        text.expect("as");
        text.skip("not");
        text.skip("materialized");
        String query = text.inParentheses(this::subquery);
        withNames.add(name);
        return escapeIdentifier(name) + columns + " AS " + query;
    }

    private Query operand() {
        if (!text.skip('(')) {
            return select();
        }
        Query inner = query();
        text.expect(')');
        return new Query("(" + inner.sql + ")", inner.leftOut);
    }

    private Query select() {
        text.expect("select");
        boolean distinct = text.skip("distinct");
        if (distinct && text.at("on")) {
            throw Untranslatable.part("DISTINCT ON");
        }
        List<String> columns = text.at("from") ? List.of("1") : text.list(() -> column(distinct));
        StringBuilder sql = new StringBuilder(distinct ? "SELECT DISTINCT " : "SELECT ")
                .append(columns.stream().filter(column -> !column.isEmpty()).collect(Collectors.joining(", ")));
        if (text.skip("from")) {
            sql.append(" FROM ").append(source(false));
            while (text.skip(',')) {
                sql.append(", ").append(source(true));
            }
        }
        if (text.skip("where")) {
            sql.append(" WHERE ").append(expressions.value());
        }
        if (text.skip("group", "by")) {
            sql.append(" GROUP BY ").append(String.join(", ", text.list(expressions::value)));
        }
        if (text.skip("having")) {
            sql.append(" HAVING ").append(expressions.value());
        }
        return new Query(
                sql.toString(),
                IntStream.range(0, columns.size())
                        .filter(i -> columns.get(i).isEmpty())
                        .boxed()
                        .toList());
    }

    /** Empty for a generated column that is only passed on. */
    private String column(boolean distinct) {
        if (!distinct && isGeneratedColumn(text.fork())) {
            String name = text.name();
            hidden.add(text.skip('.') ? text.name() : name);
            return "";
        }
        String value = expressions.value();
        return text.skip("as") ? value + " AS " + escapeIdentifier(text.name()) : value;
    }

    private static boolean isGeneratedColumn(ViewText ahead) {
        if (!ahead.at(Token.QUOTED_NAME)) {
            return false;
        }
        String name = ahead.name();
        return GENERATED.contains(ahead.skip('.') ? ahead.name() : name) && (ahead.at(',') || ahead.at("from"));
    }

    /** @param nested whether a join needs its parentheses here */
    private String source(boolean nested) {
        if (text.at('(') && !text.hasNameAfterParentheses()) {
            String join = text.inParentheses(this::join);
            return nested ? join : join.substring(1, join.length() - 1);
        }
        if (text.at('(')) {
            return text.inParentheses(this::subquery) + alias(text.name());
        }
        String name = text.name();
        String relation = escapeIdentifier(name);
        boolean known = withNames.contains(name);
        if (text.skip('.')) {
            var table = new TableName(name, text.name());
            name = table.name();
            known = !text.at('(');
            relation = known ? relations.apply(table) : relation;
        }
        if (!known) {
            throw Untranslatable.part(name + " in FROM");
        }
        return relation + alias(text.at(Token.QUOTED_NAME) ? text.name() : name);
    }

    /** New names for the columns would go by PostgreSQL's order of them, which need not be Flink's. */
    private String alias(String name) {
        if (text.at('(')) {
            throw Untranslatable.part("a list of column names after " + name);
        }
        return " AS " + escapeIdentifier(name);
    }

    private String join() {
        String left = source(false);
        String kind = text.keyword("left", "right", "full", "cross").orElse("INNER");
        text.expect("join");
        String join = left + " " + kind + " JOIN " + source(true);
        if (text.skip("using")) {
            return join + " USING " + names();
        }
        return text.skip("on") ? join + " ON " + expressions.value() : join;
    }

    private String names() {
        return text.inParentheses(() -> String.join(", ", text.list(() -> escapeIdentifier(text.name()))));
    }
}
