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

    PostgresView.Translation translate() {
        String sql = query().sql;
        text.require(text.atStatementEnd());
        return new PostgresView.Translation(sql, hidden);
    }

    private String subquery() {
        return query().sql;
    }

    private Query query() {
        StringBuilder sql = new StringBuilder(text.skip("with") ? "WITH " + text.joined(this::withQuery) + " " : "");
        Query first = operand();
        sql.append(first.sql);
        while (text.isAny("union", "intersect", "except")) {
            String operator = text.expectAny("union", "intersect", "except") + (text.skip("all") ? " ALL" : "");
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
        String name = text.quotedName();
        String columns = text.is('(') ? names() : "";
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
        if (distinct && text.isAny("on")) {
            throw Untranslatable.part("DISTINCT ON");
        }
        List<String> columns = text.isAny("from") ? List.of("1") : text.list(() -> column(distinct));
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
            sql.append(" GROUP BY ").append(text.joined(expressions::value));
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
            String name = text.quotedName();
            hidden.add(text.skip('.') ? text.quotedName() : name);
            return "";
        }
        String value = expressions.value();
        return text.skip("as") ? value + " AS " + escapeIdentifier(text.quotedName()) : value;
    }

    private static boolean isGeneratedColumn(ViewText ahead) {
        if (!ahead.is(Token.QUOTED_NAME)) {
            return false;
        }
        String name = ahead.quotedName();
        return GENERATED.contains(ahead.skip('.') ? ahead.quotedName() : name)
                && (ahead.is(',') || ahead.isAny("from"));
    }

    /** @param nested whether a join needs its parentheses here */
    private String source(boolean nested) {
        if (text.is('(') && !text.hasNameAfterParentheses()) {
            String join = text.inParentheses(this::join);
            return nested ? join : join.substring(1, join.length() - 1);
        }
        if (text.is('(')) {
            return text.inParentheses(this::subquery) + alias(text.quotedName());
        }
        String name = text.quotedName();
        String relation = escapeIdentifier(name);
        boolean known = withNames.contains(name);
        if (text.skip('.')) {
            var table = new TableName(name, text.quotedName());
            name = table.name();
            known = !text.is('(');
            relation = known ? relations.apply(table) : relation;
        }
        if (!known) {
            throw Untranslatable.part(name + " in FROM");
        }
        return relation + alias(text.is(Token.QUOTED_NAME) ? text.quotedName() : name);
    }

    /** New names for the columns would go by PostgreSQL's order of them, which need not be Flink's. */
    private String alias(String name) {
        if (text.is('(')) {
            throw Untranslatable.part("a list of column names after " + name);
        }
        return " AS " + escapeIdentifier(name);
    }

    private String join() {
        String left = source(false);
        String kind = text.takeAny("left", "right", "full", "cross").orElse("INNER");
        text.expect("join");
        String join = left + " " + kind + " JOIN " + source(true);
        if (text.skip("using")) {
            return join + " USING " + names();
        }
        return text.skip("on") ? join + " ON " + expressions.value() : join;
    }

    private String names() {
        return text.inParentheses(() -> text.joined(() -> escapeIdentifier(text.quotedName())));
    }
}
