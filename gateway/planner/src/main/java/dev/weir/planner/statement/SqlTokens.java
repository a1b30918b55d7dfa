package dev.weir.planner.statement;

import dev.weir.engine.error.WeirException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.config.Lex;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImplConstants;
import org.apache.flink.sql.parser.impl.Token;
import org.apache.flink.sql.parser.impl.TokenMgrError;
import org.apache.flink.table.catalog.ObjectIdentifier;

/** A statement as Flink's own lexer sees it, up to the first thing that is no token. */
public final class SqlTokens {
    /** A word, literal or sign. {@code text} is as written, with any quotes. */
    public record Word(int kind, String text, int line, int column) {
        static final Word END = new Word(FlinkSqlParserImplConstants.EOF, "", 0, 0);

        /** Whether it is this keyword or sign, unquoted. */
        public boolean is(String keyword) {
            return text.equalsIgnoreCase(keyword);
        }

        /** Whether it can name a column or a table: a word that is not reserved, or anything in backticks. */
        boolean isName() {
            return text.startsWith("`") || (text.matches("[\\p{L}_][\\p{L}\\w]*") && !isReserved());
        }

        boolean isReserved() {
            return SqlParser.create(
                            "",
                            SqlParser.config()
                                    .withParserFactory(FlinkSqlParserImpl.FACTORY)
                                    .withLex(Lex.JAVA))
                    .getMetadata()
                    .isReservedWord(text.toUpperCase(Locale.ROOT));
        }

        /** The text without the quotes of a name or a string. */
        public String value() {
            if (text.length() < 2 || !(text.startsWith("`") || text.startsWith("'"))) {
                return text;
            }
            String quote = text.substring(0, 1);
            return text.substring(1, text.length() - 1).replace(quote + quote, quote);
        }

        public WeirException blame(WeirException error) {
            return error.at(line, column);
        }
    }

    private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");

    private final String sql;
    private final int[] lineStarts;
    private final List<Word> words = new ArrayList<>();

    public SqlTokens(String sql) {
        this.sql = sql;
        lineStarts = IntStream.concat(
                        IntStream.of(0), LINE_END.matcher(sql).results().mapToInt(MatchResult::end))
                .toArray();
        FlinkSqlParserImpl lexer = new FlinkSqlParserImpl(new StringReader(sql));
        lexer.setTabSize(1);
        lexer.switchTo(SqlAbstractParserImpl.LexicalState.BTID);
        try {
            for (Token token = lexer.getNextToken(); token.kind != Word.END.kind; token = lexer.getNextToken()) {
                words.add(new Word(token.kind, token.image, token.beginLine, token.beginColumn));
            }
        } catch (TokenMgrError e) {
            // The parser meets the same fault, and reports it with its place.
        }
    }

    public String sql() {
        return sql;
    }

    public List<Word> words() {
        return words;
    }

    /** The word at that index, or an empty one past either end. */
    public Word get(int index) {
        return index >= 0 && index < words.size() ? words.get(index) : Word.END;
    }

    /** The index of the word that starts there, or -1. */
    int indexAt(int line, int column) {
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).line == line && words.get(i).column == column) {
                return i;
            }
        }
        return -1;
    }

    /** The first word with that value, in the same letter case if there is one. */
    Optional<Word> find(String value) {
        return words.stream()
                .filter(word -> word.value().equals(value))
                .findFirst()
                .or(() -> words.stream()
                        .filter(word -> word.value().equalsIgnoreCase(value))
                        .findFirst());
    }

    /** Every three-part name. In an expanded query, those are the tables, views and functions that it uses. */
    public Set<ObjectIdentifier> qualifiedNames() {
        Set<ObjectIdentifier> names = new HashSet<>();
        for (int i = 0; i + 4 < words.size(); i++) {
            if (!get(i - 1).is(".") && get(i + 1).is(".") && get(i + 3).is(".")) {
                names.add(ObjectIdentifier.of(
                        get(i).value(), get(i + 2).value(), get(i + 4).value()));
            }
        }
        return names;
    }

    /** Just the words from one index up to another. The rest is blanked out, so they keep their lines and columns. */
    SqlTokens slice(int from, int to) {
        int start = offsetOf(get(from));
        return new SqlTokens(sql.substring(0, start).replaceAll("[^\\r\\n]", " ") + between(from, to - 1));
    }

    SqlTokens from(int index) {
        return slice(index, end());
    }

    /** The number of words, less a closing semicolon. */
    int end() {
        return words.size() - (get(words.size() - 1).is(";") ? 1 : 0);
    }

    /** The first index from {@code from} on, outside parentheses, at which the test holds; else {@link #end}. */
    int firstOutsideParentheses(int from, IntPredicate test) {
        int depth = 0;
        for (int i = from; i < end(); i++) {
            if (depth == 0 && test.test(i)) {
                return i;
            }
            depth += get(i).is("(") ? 1 : get(i).is(")") ? -1 : 0;
        }
        return end();
    }

    /** The index of the parenthesis that closes the one at {@code opening}; else {@link #end}. */
    int closing(int opening) {
        return firstOutsideParentheses(opening + 1, i -> get(i).is(")"));
    }

    /** The text from the first word to the last, with something put before the words at these indexes, in order. */
    String withPrefixes(Map<Integer, String> prefixes) {
        StringBuilder text = new StringBuilder();
        int copied = offsetOf(get(0));
        for (Map.Entry<Integer, String> prefix : prefixes.entrySet()) {
            int offset = offsetOf(get(prefix.getKey()));
            text.append(sql, copied, offset).append(prefix.getValue());
            copied = offset;
        }
        Word last = get(end() - 1);
        return text.append(sql, copied, offsetOf(last) + last.text.length()).toString();
    }

    /** The text from the start of one word to the end of another. */
    String between(int first, int last) {
        return sql.substring(
                offsetOf(get(first)), offsetOf(get(last)) + get(last).text.length());
    }

    private int offsetOf(Word word) {
        return lineStarts[word.line - 1] + word.column - 1;
    }
}
