package dev.weir.server.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.sql.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** The {@code $1} placeholders of a Flink statement. Flink has no parameters, so values are written in as literals. */
final class Parameters {
    /** PostgreSQL's limit on the columns of the query that decodes them. */
    private static final int MAX_COUNT = 1664;

    private record Placeholder(int index, int start, int end) {}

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
        boolean countsRows = false;
        for (Lexer tokens = new Lexer(sql); !tokens.atEnd(); tokens.advance()) {
            if (tokens.token() == Lexer.Token.PARAMETER) {
                int index = indexOf(tokens.name());
                placeholders.add(new Placeholder(index, tokens.start(), tokens.end()));
                while (types.size() <= index) {
                    types.add(0);
                }
                if (countsRows && types.get(index) == 0) {
                    types.set(index, ParameterType.BIGINT.id());
                }
            }
            countsRows = tokens.isAny("limit", "offset", "first", "next");
        }
        infer(inference);
        types.replaceAll(type -> type == 0 ? ParameterType.TEXT.id() : type);
    }

    private void infer(Function<String, List<LogicalTypeRoot>> inference) {
        List<Placeholder> open = placeholders.stream()
                .filter(placeholder -> types.get(placeholder.index) == 0)
                .toList();
        if (open.isEmpty()) {
            return;
        }
        List<LogicalTypeRoot> inferred = inference.apply(
                fill(index -> types.get(index) == 0 ? "?" : typeOf(index).sample()));
        // Backwards, so that the first use of a parameter decides, as in PostgreSQL.
        for (int i = inferred.size() == open.size() ? open.size() - 1 : -1; i >= 0; i--) {
            types.set(open.get(i).index, ParameterType.of(inferred.get(i)).id());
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
        return fill(index -> typeOf(index).sample());
    }

    /** The statement with the values that {@code bind} holds next. PostgreSQL decodes them, text or binary. */
    String bind(Message bind, Dialogue dialogue) {
        byte[] encoded = readEncoded(bind);
        if (types.isEmpty()) {
            return sql;
        }
        String decoding = IntStream.range(0, types.size())
                .mapToObj(index -> HexText.encode(typeOf(index).toText("$" + (index + 1))))
                .collect(Collectors.joining(", ", "SELECT ", ""));
        List<@Nullable String> values = dialogue.row(decoding, types, encoded);
        return fill(index -> {
            String value = values.get(index);
            return typeOf(index).literal(value == null ? null : HexText.decode(value));
        });
    }

    private static byte[] readEncoded(Message bind) {
        Message copy = new Message(Frontend.BIND);
        int formats = bind.readShort();
        copy.putShort(formats);
        for (int i = 0; i < formats; i++) {
            copy.putShort(bind.readShort());
        }
        int values = bind.readShort();
        copy.putShort(values);
        for (int i = 0; i < values; i++) {
            byte[] value = bind.readValue();
            copy.putInt(value == null ? -1 : value.length).putBytes(value == null ? new byte[0] : value);
        }
        return copy.readRest();
    }

    private ParameterType typeOf(int index) {
        return ParameterType.of(types.get(index));
    }

    private String fill(IntFunction<String> literalOf) {
        StringBuilder filled = new StringBuilder();
        int copied = 0;
        for (Placeholder placeholder : placeholders) {
            // The spaces keep a literal from joining its neighbours, as in 1-$1 with a negative value.
            filled.append(sql, copied, placeholder.start)
                    .append(' ')
                    .append(literalOf.apply(placeholder.index))
                    .append(' ');
            copied = placeholder.end;
            if (filled.length() > ClientSide.MAX_STATEMENT_BYTES) {
                throw ClientSide.tooLarge();
            }
        }
        return filled.append(sql, copied, sql.length()).toString();
    }
}
