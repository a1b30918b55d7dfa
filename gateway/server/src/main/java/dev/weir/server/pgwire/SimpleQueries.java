package dev.weir.server.pgwire;

import dev.weir.server.pgwire.FlinkSide.Identity;
import dev.weir.server.sql.Splitter;
import dev.weir.server.sql.Splitter.Statement;
import java.util.Optional;

/** Query messages that hold a Flink statement, perhaps among PostgreSQL's. */
final class SimpleQueries {
    private final Dialogue dialogue;
    private final FlinkSide flink;

    SimpleQueries(Dialogue dialogue, FlinkSide flink) {
        this.dialogue = dialogue;
        this.flink = flink;
    }

    boolean claims(Message query) {
        return Splitter.stream(query.readText(dialogue.charset())).anyMatch(statement -> flink.mayOwn(statement.sql()));
    }

    /**
     * Each run of PostgreSQL's statements goes as one message, and so as one transaction. A statement is routed only
     * once those before it have run, since they may declare what it names.
     */
    void run(Message query) {
        String text = query.readValidText(dialogue.charset());
        int unsent = -1;
        for (Statement statement : (Iterable<Statement>) Splitter.stream(text)::iterator) {
            Optional<Identity> identity = Optional.empty();
            if (flink.mayOwn(statement.sql())) {
                send(text, unsent, statement.start());
                unsent = -1;
                identity = flink.claim(statement.sql());
            }
            if (identity.isPresent()) {
                flink.answer(identity.get(), FlinkStatement.of(text, statement));
            } else if (unsent < 0) {
                unsent = statement.start();
            }
        }
        send(text, unsent, text.length());
    }

    private void send(String text, int from, int to) {
        if (from >= 0) {
            dialogue.query(text.substring(from, to), error -> error.within(text, from));
        }
    }
}
