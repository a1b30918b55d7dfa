package dev.weir.server.script;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.script.Script.Step;
import dev.weir.server.sql.Lexer;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.PGProperty;
import org.postgresql.copy.PGCopyInputStream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Runs scripts on one connection to Weir's PostgreSQL endpoint. */
public final class ScriptRunner implements AutoCloseable {
    private static final String COPY_OPENING = "COPY (";
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|[,\"\r\n]");

    private final Connection connection;
    private final PGConnection postgres;
    private final Writer out;
    private final ResultStyle style;
    private final Consumer<String> notices;
    private volatile boolean cancelled;
    private volatile Supplier<String> place = () -> "";

    public ScriptRunner(PostgresAddress server, Writer out, ResultStyle style, Consumer<String> notices)
            throws SQLException {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, server.user());
        PGProperty.PASSWORD.set(properties, server.password());
        // The simple protocol sends each statement just as it is written, and returns values as PostgreSQL's text.
        PGProperty.PREFER_QUERY_MODE.set(properties, "simple");
        PGProperty.APPLICATION_NAME.set(properties, "weir run");
        connection = Objects.requireNonNull(new Driver().connect(server.url(), properties));
        postgres = connection.unwrap(PGConnection.class);
        this.out = out;
        this.style = style;
        this.notices = notices;
        Sql.execute(connection, "SET TIME ZONE 'UTC'");
    }

    /** Stops at the first statement that fails, with a {@link ScriptError}. */
    public void run(Script script) throws IOException, SQLException {
        for (Step step : script.steps()) {
            run(script, step);
        }
    }

    public void run(Script script, Step step) throws IOException, SQLException {
        place = () -> script.placeOf(step.start());
        if (cancelled) {
            throw new ScriptError(place(), Problem.CANCELLED);
        }
        int added = 0;
        try {
            if (step.copyRows() != null) {
                postgres.getCopyAPI().copyIn(step.sql(), new StringReader(step.copyRows()));
            } else if (Script.copies(step.sql(), "to", "stdout")) {
                copyOut(step.sql(), ResultStyle.CSV);
            } else if (fitsInCopy(step.sql())) {
                // COPY streams a result of any size, where the driver would hold all of an ordinary one in memory.
                added = COPY_OPENING.length();
                copyOut(COPY_OPENING + step.sql() + ") TO STDOUT (FORMAT csv, HEADER)", style);
            } else {
                execute(step.sql());
            }
        } catch (SQLException e) {
            throw errorAt(script, step, e, added);
        } finally {
            out.flush();
            if (!connection.isClosed()) {
                noticesIn(connection.getWarnings()).forEach(notices);
                connection.clearWarnings();
            }
        }
    }

    private void copyOut(String copy, ResultStyle as) throws IOException, SQLException {
        try (Reader rows = new InputStreamReader(new PGCopyInputStream(postgres, copy), StandardCharsets.UTF_8)) {
            as.print(rows, out);
        } catch (IOException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw cause;
            }
            throw e;
        }
    }

    private void execute(String sql) throws IOException, SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            try {
                if (statement.execute(sql)) {
                    style.print(new StringReader(toCsv(statement.getResultSet())), out);
                }
            } finally {
                out.flush();
                noticesIn(statement.getWarnings()).forEach(notices);
            }
        }
    }

    /** Whether it is a query that can stand inside COPY's parentheses. */
    private static boolean fitsInCopy(String sql) {
        String enclosed = "(" + sql + ")";
        Lexer tokens = new Lexer(enclosed);
        tokens.toClosingParenthesis();
        if (!tokens.is(')') || tokens.end() < enclosed.length()) {
            return false;
        }
        tokens = new Lexer(sql);
        boolean isQuery = tokens.atQuery();
        while (!tokens.atEnd() && !tokens.isAny("into", "update", "delete")) {
            tokens.advance();
        }
        return isQuery && tokens.atEnd();
    }

    /** Writes what COPY would: NULL is nothing, and an empty string is a pair of quotes. */
    private static String toCsv(ResultSet rows) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        StringBuilder csv = new StringBuilder();
        for (boolean header = true; header || rows.next(); header = false) {
            StringJoiner line = new StringJoiner(",", "", "\n");
            for (int column = 1; column <= columns; column++) {
                String value = header ? rows.getMetaData().getColumnLabel(column) : rows.getString(column);
                line.add(
                        value == null
                                ? ""
                                : NEEDS_QUOTES.matcher(value).find() ? '"' + value.replace("\"", "\"\"") + '"' : value);
            }
            csv.append(line);
        }
        return csv.toString();
    }

    public static List<String> noticesIn(@Nullable SQLWarning first) {
        return Stream.iterate(first, Objects::nonNull, SQLWarning::getNextWarning)
                .map(SQLWarning::getMessage)
                .toList();
    }

    /** @param added how many characters were sent ahead of the statement */
    private static ScriptError errorAt(Script script, Step step, SQLException failure, int added) {
        Problem problem = Problem.of(failure);
        int offset = problem.offsetIn(step.sql(), added);
        // A parenthesis after the statement's end is not the user's.
        String message = offset < step.sql().length()
                ? problem.message()
                : problem.message().replace("at or near \")\"", "at end of input");
        // For COPY, the context names the row.
        ServerErrorMessage error = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        String detail = problem.detail() == null && error != null && step.copyRows() != null
                ? error.getWhere()
                : problem.detail();
        return new ScriptError(
                script.placeOf(step.start() + offset),
                new Problem(problem.sqlState(), message, detail, problem.hint(), 0));
    }

    /** Where the running statement stands in its script. Any thread may ask. */
    public String place() {
        return place.get();
    }

    /** Ends the running statement and starts no other. Any thread may call it. */
    public void cancel() {
        cancelled = true;
        Sql.cancel(connection);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
