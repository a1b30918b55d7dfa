package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.Statement;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.operations.DescribeFunctionOperation;
import org.apache.flink.table.operations.DescribeTableOperation;
import org.apache.flink.table.operations.NopOperation;
import org.apache.flink.table.operations.Operation;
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
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.ddl.DropTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.DropViewOperation;

/** The list of statements that Weir runs. Whatever is not here is refused, whoever sends it. */
final class Dispatcher {
    private final StatementScope scope;

    Dispatcher(StatementScope scope) {
        this.scope = scope;
    }

    Answer run(Statement statement) {
        if (statement instanceof Statement.Select select) {
            return new Queries(scope).select(select.query().get());
        } else if (statement instanceof Statement.CreateTableAs create) {
            return new Queries(scope).createTable(create);
        } else if (statement instanceof Statement.CreateView create) {
            return new Tables(scope)
                    .create(
                            (CreateViewOperation) create.operation().get(),
                            create.query().get().expanded());
        } else if (statement instanceof Statement.Insert insert) {
            return new Inserts(scope).run(insert);
        } else if (statement instanceof Statement.InsertSet set) {
            return new Inserts(scope).runAll(set.inserts());
        } else if (statement instanceof Statement.CreateMaterialized create) {
            return new MaterializedTables(scope).create(create);
        } else if (statement instanceof Statement.AlterMaterializedAs alter) {
            return new MaterializedTables(scope).alterAs(alter);
        } else if (statement instanceof Statement.OnMaterialized command) {
            return new MaterializedTables(scope).run(command);
        } else if (statement instanceof Statement.Explain explain) {
            return new Explanations(scope).explain(explain.statement());
        } else if (statement instanceof Statement.Call call) {
            return new JobCommands(scope).call(call);
        } else if (statement instanceof Statement.Stock stock) {
            return run(stock.operation().get());
        }
        throw refusal(((Statement.Foreign) statement).command());
    }

    /** Statements that only read are simply run, since their columns depend on what they find. */
    Optional<List<FlinkSession.Column>> describe(Statement statement) {
        if (statement instanceof Statement.Select select) {
            return Optional.of(new Queries(scope).describe(select.query().get()));
        }
        var words = scope.tokens();
        boolean lists = words.get(0).is("SHOW")
                || words.get(0).is("DESCRIBE")
                || words.get(0).is("DESC")
                || words.get(0).is("EXPLAIN")
                || (words.get(0).is("SET") && words.words().size() == 1);
        return lists && run(statement) instanceof Answer.Listing listing
                ? Optional.of(ListingSql.columnsOf(listing))
                : Optional.empty();
    }

    private Answer run(Operation operation) {
        if (operation instanceof CreateTableOperation create) {
            return new Tables(scope).create(create);
        } else if (operation instanceof AlterTableChangeOperation alter) {
            return new Tables(scope).alter(alter);
        } else if (operation instanceof DropTableOperation drop) {
            return new Tables(scope).drop(drop);
        } else if (operation instanceof DropViewOperation drop) {
            return new Tables(scope).drop(drop);
        } else if (operation instanceof CreateCatalogFunctionOperation create) {
            return new UserFunctions(scope).create(create);
        } else if (operation instanceof CreateTempSystemFunctionOperation create) {
            return new UserFunctions(scope).create(create);
        } else if (operation instanceof DropCatalogFunctionOperation drop) {
            return new UserFunctions(scope).drop(drop);
        } else if (operation instanceof DropTempSystemFunctionOperation drop) {
            return new UserFunctions(scope).drop(drop);
        } else if (operation instanceof AddJarOperation add) {
            return new UserFunctions(scope).addJar(add);
        } else if (operation instanceof SetOperation set) {
            return new Settings(scope).set(set);
        } else if (operation instanceof ResetOperation reset) {
            return new Settings(scope).reset(reset);
        } else if (operation instanceof UseOperation use) {
            return new Settings(scope).use(use);
        } else if (operation instanceof StopJobOperation stop) {
            return new JobCommands(scope).stop(stop);
        } else if (operation instanceof ShowJobsOperation) {
            return new JobCommands(scope).list();
        } else if (operation instanceof ShowOperation
                || operation instanceof DescribeTableOperation
                || operation instanceof DescribeFunctionOperation) {
            return new Listings(scope).show(operation);
        } else if (operation instanceof NopOperation) {
            return Answer.Done.of("ALTER TABLE");
        }
        throw Tables.unsupportedAlteration();
    }

    private WeirException refusal(String command) {
        if (command.startsWith("UPDATE ") || command.startsWith("DELETE ") || command.startsWith("TRUNCATE ")) {
            return new WeirException(ErrorCode.NOT_SUPPORTED, command.split(" ")[0] + " is not supported in Flink SQL.")
                    .withDetail("It went to Flink because it names something that only Flink has.");
        }
        return new WeirException(ErrorCode.NOT_SUPPORTED, command + " is not supported.")
                .withHint(command.equals("BEGIN STATEMENT") ? "Write EXECUTE STATEMENT SET BEGIN … END." : null);
    }
}
