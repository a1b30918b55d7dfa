package dev.weir.server.catalog;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogFunctionImpl;
import org.apache.flink.table.catalog.FunctionLanguage;
import org.apache.flink.table.resource.ResourceType;
import org.apache.flink.table.resource.ResourceUri;

/** Users' functions. Their jars are kept in PostgreSQL too, and copied to a folder when a class loader needs them. */
public record Functions(Store store, Path folder) {
    private record Stored(String className, String[] jars) {}

    private static final long MAX_JAR_BYTES = 128L << 20;
    private static final String IN_SCHEMA = " FROM weir.functions WHERE namespace = ?";

    public void create(TableName name, String className, List<Path> jars) {
        store.change(transaction -> {
            Sql.execute(transaction, "LOCK weir.jars IN EXCLUSIVE MODE");
            List<String> digests = new ArrayList<>();
            for (Path jar : jars) {
                digests.addAll(Sql.list(transaction, """
                        INSERT INTO weir.jars SELECT encode(sha256(content), 'hex'), content
                        FROM (SELECT ?::bytea) AS jar (content)
                        ON CONFLICT (sha256) DO UPDATE SET sha256 = excluded.sha256 RETURNING sha256
                        """, row -> row.getString(1), (Object) read(jar)));
            }
            Sql.update(
                    transaction,
                    "INSERT INTO weir.functions VALUES (?, ?, ?, ?)",
                    name.schema(),
                    name.name(),
                    className,
                    digests.toArray(String[]::new));
        });
    }

    public void drop(TableName name) {
        store.change(transaction -> {
            Sql.execute(transaction, "LOCK weir.jars IN EXCLUSIVE MODE");
            Sql.update(transaction, "DELETE" + IN_SCHEMA + " AND name = ?", name.schema(), name.name());
            Sql.execute(
                    transaction, "DELETE FROM weir.jars WHERE sha256 NOT IN (SELECT unnest(jars) FROM weir.functions)");
        });
    }

    List<String> list(String schema) {
        return store.list("SELECT name" + IN_SCHEMA, row -> row.getString(1), schema);
    }

    Optional<CatalogFunction> find(TableName name) {
        return store.first(
                        "SELECT class_name, jars" + IN_SCHEMA + " AND name = ?",
                        row -> new Stored(
                                row.getString(1), (String[]) row.getArray(2).getArray()),
                        name.schema(),
                        name.name())
                .map(stored -> new CatalogFunctionImpl(
                        stored.className,
                        FunctionLanguage.JAVA,
                        Stream.of(stored.jars).map(this::copyOut).toList()));
    }

    private ResourceUri copyOut(String digest) {
        Path jar = folder.resolve(digest + ".jar");
        if (!Files.exists(jar)) {
            byte[] content = store.first(
                            "SELECT content FROM weir.jars WHERE sha256 = ?", row -> row.getBytes(1), digest)
                    .orElseThrow(
                            () -> new WeirException(ErrorCode.UNDEFINED_FUNCTION, "The function has been dropped."));
            try {
                Path draft = Files.write(Files.createTempFile(folder, digest, ".tmp"), content);
                Files.move(draft, jar, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new WeirException(ErrorCode.IO_ERROR, "A function's jar can't be written to " + folder + ".", e);
            }
        }
        return new ResourceUri(ResourceType.JAR, jar.toString());
    }

    private static byte[] read(Path jar) {
        try {
            if (Files.size(jar) > MAX_JAR_BYTES) {
                throw new WeirException(
                        ErrorCode.LIMIT_EXCEEDED,
                        jar + " is larger than the " + (MAX_JAR_BYTES >> 20) + " MiB that a jar may be.");
            }
            return Files.readAllBytes(jar);
        } catch (IOException e) {
            throw new WeirException(ErrorCode.IO_ERROR, jar + " can't be read.", e);
        }
    }
}
