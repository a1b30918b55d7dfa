package dev.weir.server.catalog;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.table.catalog.ObjectIdentifier;

/** How Flink's names become PostgreSQL's. */
public final class Names {
    public static final String CATALOG = "weir";

    /** PostgreSQL cuts longer names short without an error. */
    private static final int MAX_BYTES = 63;

    private Names() {}

    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The PostgreSQL name of something that Weir creates, or has created. */
    public static TableName of(ObjectIdentifier name) {
        if (!name.getCatalogName().equals(CATALOG)) {
            throw new WeirException(
                            ErrorCode.UNDEFINED_OBJECT, "Catalog \"" + name.getCatalogName() + "\" does not exist.")
                    .withHint("The only catalog is \"" + CATALOG + "\".")
                    .near(name.getCatalogName());
        }
        checkLength(name.getObjectName());
        return new TableName(name.getDatabaseName(), fold(name.getObjectName()));
    }

    public static ObjectIdentifier inFlink(TableName name) {
        return ObjectIdentifier.of(CATALOG, name.schema(), name.name());
    }

    /** Refuses columns that PostgreSQL could not tell apart. */
    public static void checkColumns(List<String> columns) {
        Map<String, String> seen = new HashMap<>();
        for (String column : columns) {
            checkLength(column);
            String earlier = seen.put(fold(column), column);
            if (earlier != null) {
                throw new WeirException(
                                ErrorCode.DUPLICATE_COLUMN,
                                "Columns \"%s\" and \"%s\" have one name in PostgreSQL.".formatted(earlier, column))
                        .withHint("Rename one of them.")
                        .near(column);
            }
        }
    }

    public static boolean fits(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES;
    }

    private static void checkLength(String name) {
        if (!fits(fold(name))) {
            throw new WeirException(
                            ErrorCode.NAME_TOO_LONG,
                            "The name \"%s\" is longer than PostgreSQL's %d bytes.".formatted(name, MAX_BYTES))
                    .near(name);
        }
    }
}
