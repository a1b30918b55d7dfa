package dev.weir.server.endpoint.pgwire;

import dev.weir.server.sql.Router;
import dev.weir.server.sql.SessionEffects;
import dev.weir.server.sql.Splitter;
import dev.weir.server.sql.Splitter.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Query messages that may hold a Flink statement, perhaps among PostgreSQL's. PostgreSQL runs one message as one
 * transaction, so a message is cut only before a statement that is Flink's, or where a cut commits nothing.
 */
record SimpleQueries(Dialogue dialogue, FlinkSide flink) {
    boolean claims(Message query) {
        return mayHoldFlinks(query.readText(dialogue.charset()));
    }

    private boolean mayHoldFlinks(String text) {
        return Splitter.stream(text).anyMatch(statement -> flink.mayOwn(statement.sql()));
    }

    void run(Message query) {
        Run run = new Run(query.readValidText(dialogue.charset()));
        if (mayHoldFlinks(run.text)) {
            dialogue.endBatch();
            Splitter.stream(run.text).forEachOrdered(run::add);
        }
        if (run.sent == 0) {
            dialogue.forward(query);
        } else {
            run.sendUpTo(run.held);
        }
    }

    /** One message, of which PostgreSQL's statements are held back until it is known what follows them. */
    private final class Run {
        private final String text;
        private int sent;
        private int held;
        /** Just past the last held statement that ends a transaction. */
        private int transactionEnd;

        private final List<String> heldMoves = new ArrayList<>();
        private final Set<String> heldNames = new HashSet<>();
        /** Where the held statements lead, if that is known. */
        private @Nullable Identity identity;

        private boolean willFail;

        Run(String text) {
            this.text = text;
        }

        void add(Statement statement) {
            String sql = statement.sql();
            if (!willFail && flink.mayOwn(sql) && isFlinks(sql)) {
                sendUpTo(held);
                // What has just run may have changed what its names stand for.
                if (flink.owns(sql)) {
                    flink.answer(flink.identity(), FlinkStatement.of(text, statement));
                    sent = statement.next();
                    held = sent;
                    return;
                }
            }
            held = statement.next();
            note(sql);
            if (SessionEffects.endsTransaction(sql)) {
                transactionEnd = held;
                identity = null;
            }
        }

        private void note(String sql) {
            SessionEffects.creates(sql).ifPresent(heldNames::add);
            if (SessionEffects.movesSchema(sql)) {
                heldMoves.add(sql);
                identity = null;
            }
        }

        private boolean isFlinks(String sql) {
            if (Router.isFlinksByItsWords(sql)) {
                return true;
            }
            if (identity == null) {
                identity = predictIdentity();
            }
            willFail = identity == null;
            return identity != null && flink.owns(sql, identity, heldNames);
        }

        /** Null if PostgreSQL will fail before it gets there. */
        private @Nullable Identity predictIdentity() {
            if (transactionEnd > sent && (!heldMoves.isEmpty() || dialogue.transactionStatus() != Backend.IDLE)) {
                // Its end undoes some settings, and only running it tells which.
                sendUpTo(transactionEnd);
            }
            if (dialogue.transactionStatus() != Backend.IDLE) {
                sendUpTo(held);
            }
            if (dialogue.transactionStatus() == Backend.IN_FAILED_TRANSACTION) {
                return null;
            }
            return heldMoves.isEmpty()
                    ? Identity.ask(dialogue)
                    : Identity.after(heldMoves, dialogue).orElse(null);
        }

        void sendUpTo(int end) {
            int from = sent;
            if (end > from) {
                sent = end;
                identity = null;
                heldNames.clear();
                heldMoves.clear();
                Splitter.stream(text.substring(end, held)).map(Statement::sql).forEach(this::note);
                dialogue.query(text.substring(from, end), error -> error.within(text, from));
            }
        }
    }
}
