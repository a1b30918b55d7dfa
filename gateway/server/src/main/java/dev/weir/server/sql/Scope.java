package dev.weir.server.sql;

import dev.weir.server.sql.FlinkNames.Kind;
import dev.weir.server.sql.Lexer.Token;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What names mean to one session.
 *
 * @param schema where a bare name is looked up; null tries every schema
 * @param postgresNames those that stand for something of PostgreSQL's, whatever Flink's catalog has
 */
record Scope(FlinkNames names, @Nullable String schema, Set<String> temporaryNames, Set<String> postgresNames) {
    /**
     * The last two parts of a dotted name, in lower case unless they are in double quotes.
     *
     * @param backticked whether any part is quoted in Flink's way
     */
    record Name(@Nullable String schema, String name, boolean backticked) {
        String dotted() {
            return schema == null ? name : schema + "." + name;
        }

        /** Reads from a name token to just past the whole dotted name. */
        static Name read(Lexer tokens) {
            Name read = new Name(null, tokens.name(), tokens.is(Token.BACKTICK_NAME));
            tokens.advance();
            while (tokens.skip('.') && tokens.isName()) {
                read = new Name(read.name, tokens.name(), read.backticked || tokens.is(Token.BACKTICK_NAME));
                tokens.advance();
            }
            return read;
        }
    }

    /** Whether the name is a relation that PostgreSQL can't read. */
    boolean isFlinkOnly(Name relation) {
        return has(relation, true);
    }

    /** Whether the name is a relation whose definition Flink's catalog holds. */
    boolean isDeclared(Name relation) {
        return has(relation, false);
    }

    boolean isResult(Name relation) {
        return names.relationsNamed(relation.name).entrySet().stream()
                .anyMatch(found -> found.getValue() == Kind.MATERIALIZED_TABLE && isIn(found.getKey(), relation));
    }

    boolean isFunction(Name function) {
        return !"pg_catalog".equals(function.schema)
                && (function.backticked
                        || temporaryNames.contains(function.name)
                        || (names.isFunction(function.schema == null ? schema : function.schema, function.name)
                                && !postgresNames.contains(function.dotted())));
    }

    /** Flink takes a schema's capitals without quotes. */
    private boolean isIn(String candidate, Name relation) {
        return relation.schema == null
                ? schema == null || schema.equals(candidate)
                : relation.schema.equals(candidate) || relation.schema.equals(candidate.toLowerCase(Locale.ROOT));
    }

    private boolean has(Name relation, boolean flinkOnly) {
        if (relation.backticked || (relation.schema == null && temporaryNames.contains(relation.name))) {
            return true;
        }
        if (postgresNames.contains(relation.dotted())) {
            return false;
        }
        for (Map.Entry<String, Kind> found : names.relationsNamed(relation.name).entrySet()) {
            if (isIn(found.getKey(), relation)
                    && (!flinkOnly || found.getValue().isFlinkOnly())) {
                return true;
            }
        }
        return false;
    }
}
