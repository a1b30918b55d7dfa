package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.sql.parser.error.SqlValidateException;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.planner.codegen.CodeGenException;

/** Turns whatever Flink or Calcite throws into a {@link WeirException} that points into the user's statement. */
public final class FlinkErrors {
    private FlinkErrors() {}

    public static WeirException translate(Throwable failure, SqlTokens tokens, Vocabulary vocabulary) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        WeirException error = first(chain, WeirException.class)
                .or(() -> first(chain, SqlParseException.class).map(cause -> SyntaxErrors.translate(cause, tokens)))
                .orElseGet(() -> reword(chain, tokens, vocabulary));
        if (error.position() == null) {
            place(error, chain, tokens);
        }
        return error;
    }

    private static WeirException reword(List<Throwable> chain, SqlTokens tokens, Vocabulary vocabulary) {
        Throwable root = chain.get(chain.size() - 1);
        if (first(chain, StackOverflowError.class).isPresent()) {
            return new WeirException(ErrorCode.TOO_COMPLEX, "The statement is too complex to plan.")
                    .withHint("Shorten its longest chain of operators; a long list of ORs can become IN.");
        }
        if (first(chain, InterruptedException.class).isPresent()) {
            return new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.");
        }
        for (int i = chain.size() - 1; i >= 0; i--) {
            Optional<WeirException> known =
                    KnownMistakes.match(String.valueOf(chain.get(i).getMessage()), tokens, vocabulary);
            if (known.isPresent()) {
                WeirException error = known.get();
                // A function's own reason for refusing its arguments lies deeper.
                boolean hasReason =
                        error.code() == ErrorCode.TYPE_MISMATCH && error.detail() == null && chain.get(i) != root;
                return hasReason ? error.withDetail(root.getMessage()) : error;
            }
        }
        for (int i = chain.size() - 1; i >= 0; i--) {
            Throwable cause = chain.get(i);
            if (isAboutTheStatement(cause) && cause.getMessage() != null) {
                String message = cause.getMessage().replace("SQL validation failed. ", "");
                String rest = Sentences.rest(message);
                boolean unsupported = cause instanceof TableException || cause instanceof UnsupportedOperationException;
                return new WeirException(
                                unsupported ? ErrorCode.NOT_SUPPORTED : ErrorCode.INVALID_QUERY,
                                Sentences.first(message))
                        .withDetail(rest != null || cause == root ? rest : root.getMessage());
            }
        }
        return new WeirException(ErrorCode.INTERNAL, "Flink failed on this statement.", chain.get(0))
                .withDetail(root.toString().lines().findFirst().orElse(null))
                .withHint("The server's log has more.");
    }

    private static boolean isAboutTheStatement(Throwable cause) {
        return cause instanceof ValidationException
                || cause instanceof TableException
                || cause instanceof CodeGenException
                || cause instanceof CalciteException
                || cause instanceof SqlValidatorException
                || cause instanceof SqlValidateException
                || cause instanceof UnsupportedOperationException;
    }

    /** Calcite's place may lie in the text of a view or a computed column, so it counts only if it fits this text. */
    private static void place(WeirException error, List<Throwable> chain, SqlTokens tokens) {
        int index = -1;
        for (Throwable cause : chain) {
            if (cause instanceof CalciteContextException context) {
                index = tokens.indexAt(context.getPosLine(), context.getPosColumn());
            } else if (cause instanceof SqlValidateException invalid) {
                SqlParserPos place = invalid.getErrorPosition();
                index = tokens.indexAt(place.getLineNum(), place.getColumnNum());
            }
        }
        String near = error.nearWord();
        if (near == null) {
            if (index >= 0) {
                tokens.get(index).blame(error);
            }
            return;
        }
        for (int i = index; index >= 0 && i < tokens.words().size(); i++) {
            if (tokens.get(i).value().equalsIgnoreCase(near)) {
                tokens.get(i).blame(error);
                return;
            }
        }
        tokens.find(near).ifPresent(word -> word.blame(error));
    }

    private static <T> Optional<T> first(List<Throwable> chain, Class<T> type) {
        return chain.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
