package dev.weir.planner.statement;

import dev.weir.planner.statement.SqlTokens.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.catalog.FunctionCatalog;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.functions.FunctionIdentifier;
import org.apache.flink.table.utils.EncodingUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes a query's text fit for storing: the user's own, with tables and functions named in full. Flink prints the
 * validated tree instead, and that does not always parse again, as with {@code JOIN … USING} or a session by two keys.
 */
final class Expansion extends SqlBasicVisitor<@Nullable Void> {
    private static final int FULL_NAME = 3;

    private record Written(SqlIdentifier name, int parts, SqlParserPos place) {
        Written(SqlIdentifier name) {
            this(name, name.names.size(), name.getParserPosition());
        }
    }

    private final SqlTokens tokens;
    private final List<Written> names = new ArrayList<>();
    private final List<Written> functions = new ArrayList<>();

    /** @param query not yet validated. Validation then completes the names of tables, and only those, in place. */
    Expansion(SqlTokens tokens, SqlNode query) {
        this.tokens = tokens;
        query.accept(this);
    }

    @Override
    public @Nullable Void visit(SqlIdentifier name) {
        names.add(new Written(name));
        return null;
    }

    @Override
    public @Nullable Void visit(SqlCall call) {
        if (call.getOperator() instanceof SqlUnresolvedFunction function && function.getSqlIdentifier() != null) {
            functions.add(new Written(function.getSqlIdentifier()));
        }
        call.getOperandList().stream().filter(operand -> operand != null).forEach(operand -> operand.accept(this));
        return null;
    }

    /** @param columns the query's, to which a star is held, since a table may gain columns later */
    String text(FunctionCatalog catalog, List<String> columns) {
        Map<Integer, String> prefixes = new TreeMap<>();
        for (Written written : names) {
            if (written.name.names.size() == FULL_NAME) {
                addPrefix(prefixes, written, written.name.names);
            }
        }
        for (Written written : functions) {
            Optional.of(written.name.names)
                    .filter(path -> path.size() < FULL_NAME)
                    .flatMap(path -> catalog.lookupFunction(UnresolvedIdentifier.of(path)))
                    .flatMap(ContextResolvedFunction::getIdentifier)
                    .flatMap(FunctionIdentifier::getIdentifier)
                    .ifPresent(full -> addPrefix(prefixes, written, full.toList()));
        }
        String text = tokens.withPrefixes(prefixes);
        return hasStar() ? "SELECT " + quoted(columns, ", ") + " FROM (\n" + text + "\n)" : text;
    }

    private void addPrefix(Map<Integer, String> prefixes, Written written, List<String> full) {
        if (written.parts < FULL_NAME) {
            prefixes.put(
                    tokens.indexAt(written.place.getLineNum(), written.place.getColumnNum()),
                    quoted(full.subList(0, FULL_NAME - written.parts), ".") + ".");
        }
    }

    private boolean hasStar() {
        for (int i = 1; i < tokens.words().size(); i++) {
            Word next = tokens.get(i + 1);
            if (tokens.get(i).is("*") && (next.is("FROM") || next.is(","))) {
                return true;
            }
        }
        return tokens.get(0).is("TABLE");
    }

    private static String quoted(List<String> names, String separator) {
        return names.stream().map(EncodingUtils::escapeIdentifier).collect(Collectors.joining(separator));
    }
}
