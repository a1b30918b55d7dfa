package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.server.sql.Lexer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** The {@code $1} placeholders of a Flink statement. Flink has no parameters, so values are written in as literals. */
final class Parameters {
    /** PostgreSQL's limit on the columns of the query that decodes them. */
    private static final int MAX_COUNT = 1664;

    /** Functions that need a bare number for a count, or for digits, after their first argument. */
    private static final Set<String> TAKE_BARE_NUMBERS =
            Set.of("count_tumble", "count_hop", "last_n", "lag", "lead", "round", "truncate", "to_timestamp_ltz");

    /** @param bare whether a whole number must stand there without a cast */
    private record Placeholder(int index, int start, int end, boolean bare) {}

    private final String sql;
    private final List<Placeholder> placeholders = new ArrayList<>();
    private final List<Integer> types;

    /**
     * @param declaredTypes type ids, which may be 0 or missing where the client leaves the type open
     * @param inference gives the type of each {@code ?} in a statement, or none if it can't; open types are then text
     */
    Parameters(String sql, List<Integer> declaredTypes, Function<String, List<LogicalTypeRoot>> inference) {
        this.sql = sql;
        types = new ArrayList<>(declaredTypes);
        Deque<String> calls = new ArrayDeque<>();
        String previous = "";
        for (Lexer tokens = new Lexer(sql); !tokens.atEnd(); tokens.advance()) {
            if (tokens.is(Lexer.Token.PARAMETER)) {
                add(tokens, previous, calls.isEmpty() ? "" : calls.peek());
            } else if (tokens.is('(')) {
                calls.push(previous);
            } else if (tokens.is(')')) {
                calls.poll();
            }
            previous = tokens.is(Lexer.Token.SYMBOL) ? tokens.name() : tokens.keyword();
        }
        infer(inference);
        types.replaceAll(type -> type == 0 ? Oid.TEXT : type);
    }

    private void add(Lexer parameter, String previous, String call) {
        Lexer next = parameter.fork();
        next.advance();
        boolean bare = Set.of("limit", "offset", "first", "next").contains(previous)
                || next.isAny("preceding", "following")
                || (previous.equals(",") && (next.is(',') || next.is(')')) && TAKE_BARE_NUMBERS.contains(call));
        int index = indexOf(parameter.name());
        placeholders.add(new Placeholder(index, parameter.start(), parameter.end(), bare));
        while (types.size() <= index) {
            types.add(0);
        }
        if (bare && !previous.equals(",") && types.get(index) == 0) {
            types.set(index, Oid.INT8);
        }
    }

    private void infer(Function<String, List<LogicalTypeRoot>> inference) {
        List<Placeholder> open = placeholders.stream()
                .filter(placeholder -> types.get(placeholder.index) == 0)
                .toList();
        if (open.isEmpty()) {
            return;
        }
        List<LogicalTypeRoot> inferred = inference.apply(fill(
                place -> types.get(place.index) == 0 ? "?" : typeOf(place.index).sample(place.bare)));
        // Backwards, so that the first use of a parameter decides, as in PostgreSQL.
        for (int i = inferred.size() == open.size() ? open.size() - 1 : -1; i >= 0; i--) {
            types.set(open.get(i).index, PgTypes.holding(inferred.get(i)).oid());
        }
    }

    private static int indexOf(String placeholder) {
        int number = placeholder.length() > 6 ? -1 : Integer.parseInt(placeholder.substring(1));
        if (number < 1 || number > MAX_COUNT) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The parameters of a streaming statement run from $1 to $" + MAX_COUNT + ".");
        }
        return number - 1;
    }

    List<Integer> types() {
        return types;
    }

    /** The statement with a value of the right type in each place, which is enough to learn its columns. */
    String withSamples() {
        return fill(place -> typeOf(place.index).sample(place.bare));
    }

    /** The statement with the values that {@code bind} holds next. PostgreSQL decodes them, text or binary. */
    String bind(Message bind, Dialogue dialogue) {
        byte[] encoded = bind.readAround(() -> {
            // The formats, and then the values.
            IntStream.range(0, bind.readShort()).forEach(format -> bind.readShort());
            IntStream.range(0, bind.readShort()).forEach(value -> bind.readValue());
        });
        if (types.isEmpty()) {
            return sql;
        }
        String decoding = IntStream.range(0, types.size())
                .mapToObj(index -> typeOf(index).encoding("$" + (index + 1)))
                .collect(Collectors.joining(", ", "SELECT ", ""));
        List<@Nullable String> values = dialogue.row(decoding, types, encoded);
        return fill(place -> typeOf(place.index).literal(values.get(place.index), place.bare));
    }

    private ParameterType typeOf(int index) {
        return ParameterType.of(types.get(index));
    }

    private String fill(Function<Placeholder, String> literalOf) {
        StringBuilder filled = new StringBuilder();
        int copied = 0;
        for (Placeholder placeholder : placeholders) {
            // The spaces keep a literal from joining its neighbours, as in 1-$1 with a negative value.
            filled.append(sql, copied, placeholder.start)
                    .append(' ')
                    .append(literalOf.apply(placeholder))
                    .append(' ');
            copied = placeholder.end;
            if (filled.length() > ClientSide.MAX_STATEMENT_BYTES) {
                throw ClientSide.tooLarge();
            }
        }
        return filled.append(sql, copied, sql.length()).toString();
    }
}
