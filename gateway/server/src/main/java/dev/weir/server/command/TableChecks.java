package dev.weir.server.command;

import dev.weir.engine.connector.Connectors;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.planner.table.StreamTables;
import dev.weir.server.catalog.Names;
import dev.weir.server.planning.StatementScope;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.util.ExceptionUtils;

/** Finds what is wrong with a table's declaration before anything is created. */
record TableChecks(StatementScope scope) {
    static final String CONNECTOR = FactoryUtil.CONNECTOR.key();

    /** The table as it is stored, once its columns and options have been checked. */
    ResolvedCatalogTable checked(ObjectIdentifier identifier, ResolvedCatalogTable declared) {
        Names.checkColumns(declared.getResolvedSchema().getColumnNames());
        Map<String, String> options = new HashMap<>(declared.getOptions());
        String connector = options.get(CONNECTOR);
        if (connector == null) {
            // LIKE copies these from an ordinary table.
            options.remove("schema-name");
            options.remove("table-name");
            for (String key : options.keySet()) {
                String meant = Suggestions.didYouMean(key, Set.of(CONNECTOR));
                if (meant != null) {
                    throw new WeirException(ErrorCode.INVALID_OPTION, "There is no option '" + key + "'.")
                            .withHint(meant)
                            .near(key);
                }
            }
            if (declared.getResolvedSchema().getWatermarkSpecs().isEmpty()) {
                throw new WeirException(
                                ErrorCode.INVALID_DEFINITION,
                                "\"" + identifier.getObjectName() + "\" has neither a watermark nor a connector.")
                        .withHint("Add WATERMARK FOR for a stored stream, or the option 'connector' to read elsewhere."
                                + " For an ordinary table, write PostgreSQL's CREATE TABLE.")
                        .near(identifier.getObjectName());
            }
        } else {
            Connectors.named(connector).ifPresent(known -> options.putAll(known.normalize(options)));
        }
        ResolvedCatalogTable table = declared.copy(options);
        StreamTables.definitionOf(identifier, table).ifPresent(StreamDefinition::validate);
        requireUsable(identifier, table);
        return table;
    }

    /** Flink would look at the options and the metadata columns only at the table's first use. It opens nothing yet. */
    private void requireUsable(ObjectIdentifier identifier, ResolvedCatalogTable table) {
        if (scope.temporaries().table(identifier).isPresent()) {
            return;
        }
        scope.catalogs().createTemporaryTable(table, identifier, false);
        try {
            scope.convert("SELECT * FROM " + identifier.asSerializableString());
        } catch (ValidationException asSource) {
            requireWritable(identifier, table, asSource);
        } finally {
            scope.catalogs().dropTemporaryTable(identifier, true);
        }
    }

    private void requireWritable(
            ObjectIdentifier identifier, ResolvedCatalogTable table, ValidationException asSource) {
        String connector = table.getOptions().get(CONNECTOR);
        if (connector == null) {
            throw asSource;
        }
        try {
            scope.targetOf(identifier, table);
        } catch (ValidationException | WeirException asSink) {
            boolean readable = ExceptionUtils.findThrowableWithMessage(asSource, "can only be used as a sink")
                    .isEmpty();
            boolean sameCause = connector.equals("jdbc") && asSink instanceof WeirException;
            throw readable && !sameCause ? asSource : asSink;
        }
    }

    void requireAllowed(ResolvedCatalogTable table) {
        if (table.getOptions().containsKey(CONNECTOR)) {
            scope.role().requireAdmin("declare connectors");
        } else {
            scope.role().requireAnalyst("create streams");
        }
    }
}
