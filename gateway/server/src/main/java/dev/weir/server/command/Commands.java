package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.Dependencies;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.ResultColumn;
import dev.weir.server.planning.StatementScope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.operations.DescribeFunctionOperation;
import org.apache.flink.table.operations.DescribeTableOperation;
import org.apache.flink.table.operations.NopOperation;
import org.apache.flink.table.operations.ShowOperation;
import org.apache.flink.table.operations.UseOperation;
import org.apache.flink.table.operations.command.AddJarOperation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;
import org.apache.flink.table.operations.command.ShowJobsOperation;
import org.apache.flink.table.operations.command.StopJobOperation;
import org.apache.flink.table.operations.ddl.AlterTableChangeOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.DropCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.ddl.DropTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.DropViewOperation;

/** The list of statements that Weir runs. Whatever is not here is refused, whoever sends it. */
public final class Commands {
    /** The first whose type fits is taken. */
    private final Map<Class<?>, Command<?>> commands = new LinkedHashMap<>();

    public Commands(Store store, Functions functions, Jobs jobs) {
        Dependencies dependencies = new Dependencies(store, jobs);
        JobAccess access = new JobAccess(store, jobs);
        InsertSetCommand insertSet = new InsertSetCommand(jobs, dependencies);
        ShowCreateJobCommand showCreateJob = new ShowCreateJobCommand(access);

        add(Statement.Select.class, new SelectCommand(jobs));
        add(Statement.Insert.class, new InsertCommand(store, jobs, insertSet));
        add(Statement.InsertSet.class, insertSet);
        add(Statement.CreateTableAs.class, new CreateTableAsCommand(jobs));

        add(CreateTableOperation.class, new CreateTableCommand(store));
        add(Statement.CreateView.class, new CreateViewCommand(store));
        add(AlterTableChangeOperation.class, new AlterTableCommand(store, dependencies));
        // Flink makes this of an ALTER TABLE that has nothing to change.
        add(NopOperation.class, (nothing, scope) -> Answer.Done.of("ALTER TABLE"));
        add(DropTableOperation.class, new DropRelationCommand(store, jobs, dependencies));
        add(DropViewOperation.class, new DropRelationCommand(store, jobs, dependencies));

        add(Statement.CreateMaterialized.class, new CreateMaterializedCommand(store, jobs, dependencies));
        add(Statement.AlterMaterializedAs.class, new RebuildCommand(jobs, access, dependencies));
        add(Statement.DropMaterialized.class, new DropMaterializedCommand(jobs, access, dependencies));
        add(Statement.Suspend.class, new SuspendCommand(jobs, access));
        add(Statement.Resume.class, new ResumeCommand(jobs, access));
        add(Statement.Refresh.class, new RefreshCommand(jobs, access));
        add(Statement.Call.class, new CallCommand(jobs, access));
        add(StopJobOperation.class, new StopJobCommand(jobs, access));

        add(CreateCatalogFunctionOperation.class, new CreateFunctionCommand(functions));
        add(CreateTempSystemFunctionOperation.class, new CreateFunctionCommand(functions));
        add(DropCatalogFunctionOperation.class, new DropFunctionCommand(functions, dependencies));
        add(DropTempSystemFunctionOperation.class, new DropFunctionCommand(functions, dependencies));
        add(AddJarOperation.class, new AddJarCommand());

        add(SetOperation.class, new SetCommand());
        add(ResetOperation.class, new ResetCommand());
        add(UseOperation.class, new UseCommand());

        add(Statement.Explain.class, new ExplainCommand(this));
        add(Statement.ExplainJob.class, new ExplainJobCommand(jobs, access));
        add(Statement.ShowCreateMaterialized.class, showCreateJob);
        add(ShowJobsOperation.class, new ShowJobsCommand(access));
        add(ShowOperation.class, new ShowCommand(showCreateJob));
        add(DescribeTableOperation.class, new ShowCommand(showCreateJob));
        add(DescribeFunctionOperation.class, new ShowCommand(showCreateJob));
    }

    private <S> void add(Class<S> type, Command<? super S> command) {
        commands.put(type, command);
    }

    public Answer run(Statement statement, StatementScope scope) {
        Object form = formOf(statement);
        return require(form).run(form, scope);
    }

    /** The columns that the statement would return; empty if it returns no rows. */
    public Optional<List<ResultColumn>> describe(Statement statement, StatementScope scope) {
        Object form = formOf(statement);
        return require(form).describe(form, scope);
    }

    private static Object formOf(Statement statement) {
        return statement instanceof Statement.Stock stock ? stock.operation().get() : statement;
    }

    @SuppressWarnings("unchecked") // add() lets a command in only under a type that it takes.
    Optional<Command<Object>> find(Object form) {
        return commands.entrySet().stream()
                .filter(entry -> entry.getKey().isInstance(form))
                .map(entry -> (Command<Object>) entry.getValue())
                .findFirst();
    }

    /** Of the stock statements that the parser lets through, only some forms of ALTER have no command. */
    private Command<Object> require(Object form) {
        return find(form)
                .orElseThrow(() -> form instanceof Statement.Foreign foreign
                        ? refusal(foreign.command())
                        : AlterTableCommand.unsupported());
    }

    private static WeirException refusal(String command) {
        if (command.startsWith("UPDATE ") || command.startsWith("DELETE ") || command.startsWith("TRUNCATE ")) {
            return new WeirException(ErrorCode.NOT_SUPPORTED, command.split(" ")[0] + " is not supported in Flink SQL.")
                    .withDetail("It went to Flink because it names something that only Flink has.");
        }
        return new WeirException(ErrorCode.NOT_SUPPORTED, command + " is not supported.")
                .withHint(command.equals("BEGIN STATEMENT") ? "Write EXECUTE STATEMENT SET BEGIN … END." : null);
    }
}
