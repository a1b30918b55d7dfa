package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
import org.jspecify.annotations.Nullable;

/** Turns whatever Flink or Calcite throws into a {@link WeirException} that points into the user's statement. */
public final class FlinkErrors {
    /** Faults that lie in the state of things, and not in a statement's text. */
    private static final Set<ErrorCode> PLACELESS = EnumSet.of(
            ErrorCode.CANCELLED,
            ErrorCode.PERMISSION_DENIED,
            ErrorCode.UNREADABLE_ROW,
            ErrorCode.WRONG_STATE,
            ErrorCode.IN_USE,
            ErrorCode.HAS_DEPENDENTS,
            ErrorCode.DATA_LOST);

    private FlinkErrors() {}

    public static WeirException translate(Throwable failure, SqlTokens tokens, Vocabulary vocabulary) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        WeirException error = first(chain, WeirException.class)
                .or(() -> first(chain, SqlParseException.class).map(cause -> SyntaxErrors.translate(cause, tokens)))
                .orElseGet(() -> reword(chain, tokens, vocabulary));
        if (error.position() == null) {
            place(error, chain, tokens);
        }
        if (error.position() == null
                && error.code().fault() != ErrorCode.Fault.RESOURCE
                && !PLACELESS.contains(error.code())) {
            placeAtLargest(error, tokens);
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
                boolean hasReason = error.detail() == null
                        && (error.code() == ErrorCode.TYPE_MISMATCH || error.code() == ErrorCode.INVALID_WINDOW)
                        && String.valueOf(chain.get(i).getMessage()).contains("Invalid function call");
                return hasReason && chain.get(i) != root ? error.withDetail(plainOrNull(root.getMessage())) : error;
            }
        }
        for (int i = chain.size() - 1; i >= 0; i--) {
            Throwable cause = chain.get(i);
            String message = Sentences.plain(Objects.requireNonNullElse(cause.getMessage(), ""));
            if (isAboutTheStatement(cause) && !message.isBlank() && Sentences.isPlain(Sentences.first(message))) {
                String rest = Sentences.rest(message);
                boolean unsupported = cause instanceof TableException || cause instanceof UnsupportedOperationException;
                return new WeirException(
                                unsupported ? ErrorCode.NOT_SUPPORTED : ErrorCode.INVALID_QUERY,
                                Sentences.first(message))
                        .withDetail(plainOrNull(rest != null || cause == root ? rest : root.getMessage()));
            }
        }
        if (chain.stream().anyMatch(cause -> String.valueOf(cause.getMessage()).contains("valid execution plan"))) {
            return new WeirException(ErrorCode.NOT_SUPPORTED, "Flink has no way to run a query of this shape.")
                    .withHint("Write its subqueries as joins, or store a part of it in a materialized table.");
        }
        return KnownMistakes.inTableCall(tokens, vocabulary)
                .orElseGet(() -> new WeirException(ErrorCode.INTERNAL, "Flink failed on this statement.", chain.get(0))
                        .withHint("The server's log has more."));
    }

    private static @Nullable String plainOrNull(@Nullable String text) {
        return Optional.ofNullable(text)
                .map(Sentences::plain)
                .filter(Sentences::isPlain)
                .orElse(null);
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
        int calcites = index;
        tokens.find(near)
                .or(() -> calcites < 0 ? Optional.empty() : Optional.of(tokens.get(calcites)))
                .ifPresent(word -> word.blame(error));
    }

    /** A fault of the whole query points at the query, and any other at the statement. */
    private static void placeAtLargest(WeirException error, SqlTokens tokens) {
        int query = tokens.firstOutsideParentheses(0, i -> tokens.get(i).is("SELECT"));
        if (tokens.end() > 0) {
            tokens.get(query < tokens.end() ? query : 0).blame(error);
        }
    }

    private static <T> Optional<T> first(List<Throwable> chain, Class<T> type) {
        return chain.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
