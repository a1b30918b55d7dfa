package dev.weir.server.script;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.error.WeirException.Position;
import dev.weir.server.sql.Lexer;
import dev.weir.server.sql.Splitter;
import dev.weir.server.sql.Splitter.Statement;
import dev.weir.server.sql.TextPositions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of statements. As in psql, the rows for {@code COPY … FROM STDIN} follow it, up to a line of {@code \.}. */
public record Script(String name, String text) {
    private static final Pattern END_OF_ROWS = Pattern.compile("^\\\\\\.\r?$", Pattern.MULTILINE | Pattern.UNIX_LINES);

    /**
     * @param start the offset of the statement in the script
     * @param end the offset just past its semicolon, or past its rows
     */
    public record Step(
            String sql, int start, int end, @Nullable String copyRows) {}

    /** @param file a path, or {@code -} for standard input */
    public static Script read(String file) {
        String name = file.equals("-") ? "<stdin>" : file;
        try {
            byte[] bytes = file.equals("-") ? System.in.readAllBytes() : Files.readAllBytes(Path.of(file));
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return new Script(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (NoSuchFileException e) {
            throw new WeirException(ErrorCode.UNDEFINED_FILE, "The script " + name + " does not exist.", e);
        } catch (CharacterCodingException e) {
            throw new WeirException(ErrorCode.INVALID_VALUE, "The script " + name + " is not UTF-8 text.", e);
        } catch (IOException e) {
            throw new WeirException(ErrorCode.IO_ERROR, "The script " + name + " cannot be read.", e)
                    .withDetail(e instanceof AccessDeniedException ? "Permission denied" : e.getMessage());
        }
    }

    public List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (var next = Splitter.next(text, 0);
                next.isPresent();
                next = Splitter.next(text, steps.get(steps.size() - 1).end())) {
            Statement statement = next.get();
            steps.add(
                    copies(statement.sql(), "from", "stdin")
                            ? withRows(statement)
                            : new Step(statement.sql(), statement.start(), statement.next(), null));
        }
        return steps;
    }

    /** {@code file:line:column}. */
    String placeOf(int offset) {
        Position position = TextPositions.positionOf(offset, text);
        return name + ":" + position.line() + ":" + position.column();
    }

    /** Whether this is a COPY with these keywords outside its parentheses. */
    static boolean copies(String sql, String... keywords) {
        Lexer tokens = new Lexer(sql);
        if (tokens.skip("copy")) {
            for (; !tokens.atEnd(); tokens.advance()) {
                tokens.toClosingParenthesis();
                if (tokens.skip(keywords)) {
                    return true;
                }
            }
        }
        return false;
    }

    private Step withRows(Statement copy) {
        int lineEnd = text.indexOf('\n', copy.next());
        int from = lineEnd < 0 ? text.length() : lineEnd + 1;
        if (!new Lexer(text.substring(copy.next(), from)).atEnd()) {
            var error = new WeirException(ErrorCode.SYNTAX_ERROR, "Nothing may follow COPY … FROM STDIN on its line.");
            throw new ScriptError(placeOf(copy.next()), Problem.of(error.withHint("Its rows start on the next line.")));
        }
        Matcher end = END_OF_ROWS.matcher(text);
        boolean marked = end.find(from);
        return new Step(
                copy.sql(),
                copy.start(),
                marked ? end.end() : text.length(),
                text.substring(from, marked ? end.start() : text.length()));
    }
}
