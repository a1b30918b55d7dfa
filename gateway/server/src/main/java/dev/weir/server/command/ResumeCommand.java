package dev.weir.server.command;

import dev.weir.planner.statement.Statement;
import dev.weir.server.job.Jobs;
import dev.weir.server.planning.StatementScope;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.CoreOptions;

/** {@code ALTER MATERIALIZED TABLE … RESUME}. The job takes on the session's parallelism, which changes no answer. */
record ResumeCommand(Jobs jobs, JobAccess access) implements Command<Statement.Resume> {
    @Override
    public Answer run(Statement.Resume resume, StatementScope scope) {
        Map<String, String> settings = scope.session().settings();
        settings.keySet().retainAll(Set.of(CoreOptions.DEFAULT_PARALLELISM.key()));
        jobs.resume(
                access.requireOwner(access.find(resume.name(), scope), scope).name(), settings);
        return Answer.Done.of("ALTER MATERIALIZED TABLE");
    }
}
