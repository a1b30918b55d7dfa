package dev.weir.planner.dialect;

import java.io.Reader;
import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.util.SourceStringReader;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;

/** Flink's parser, with {@link SyntaxAmendments} applied to all that it parses. */
final class DialectParser extends FlinkSqlParserImpl {
    /** The queries within other statements are parsed again by themselves. */
    private static final Set<SqlKind> DEFINITIONS =
            EnumSet.of(SqlKind.CREATE_TABLE, SqlKind.ALTER_TABLE, SqlKind.CREATE_VIEW, SqlKind.ALTER_VIEW);

    DialectParser(Reader text) {
        super(text);
        if (text instanceof SourceStringReader source) {
            setOriginalSql(source.getSourceString());
        }
    }

    @Override
    public SqlNode parseSqlExpressionEof() throws Exception {
        SqlNode expression = super.parseSqlExpressionEof();
        new SyntaxAmendments(false).amend(expression);
        return expression;
    }

    @Override
    public SqlNode parseSqlStmtEof() throws Exception {
        return amended(super.parseSqlStmtEof());
    }

    @Override
    public SqlNodeList parseSqlStmtList() throws Exception {
        SqlNodeList statements = super.parseSqlStmtList();
        statements.forEach(DialectParser::amended);
        return statements;
    }

    private static SqlNode amended(SqlNode statement) {
        if (statement.isA(SqlKind.QUERY) || statement.isA(DEFINITIONS)) {
            new SyntaxAmendments(true).amend(statement);
        }
        return statement;
    }
}
