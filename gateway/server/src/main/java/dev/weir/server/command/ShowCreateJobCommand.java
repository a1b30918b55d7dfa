package dev.weir.server.command;

import static org.apache.flink.table.utils.EncodingUtils.escapeSingleQuotes;

import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.planner.statement.Statement;
import dev.weir.server.access.Secrets;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;
import java.time.Duration;
import java.util.StringJoiner;
import java.util.TreeMap;

/** {@code SHOW CREATE MATERIALIZED TABLE}, which also takes the name of an {@code INSERT}'s job. */
record ShowCreateJobCommand(JobAccess access) implements Command.Reading<Statement.ShowCreateMaterialized> {
    @Override
    public Answer.Listing run(Statement.ShowCreateMaterialized show, StatementScope scope) {
        JobInfo job = access.requireReader(access.find(show.name(), scope), scope);
        return Answer.Listing.ofText(Secrets.hideInSql(
                job.materialized() ? statementOf(job) : job.definition().query().sql()));
    }

    private static String statementOf(JobInfo job) {
        JobDefinition table = job.definition();
        boolean readsAStream = job.live() || job.timeKind() != TimeKind.NONE;
        StringJoiner options = new StringJoiner(",\n", "\nWITH (\n", "\n)").setEmptyValue("");
        new TreeMap<>(table.options())
                .forEach((key, value) ->
                        options.add("  '%s' = '%s'".formatted(escapeSingleQuotes(key), escapeSingleQuotes(value))));
        return "CREATE MATERIALIZED TABLE " + Names.inFlink(table.name()).asSerializableString()
                + options
                + (readsAStream ? "\nFRESHNESS = " + intervalOf(table.freshness()) : "")
                + "\nAS " + table.query().sql();
    }

    private static String intervalOf(Duration freshness) {
        long seconds = freshness.toSeconds();
        return seconds % 60 == 0 ? "INTERVAL '" + seconds / 60 + "' MINUTE" : "INTERVAL '" + seconds + "' SECOND";
    }
}
