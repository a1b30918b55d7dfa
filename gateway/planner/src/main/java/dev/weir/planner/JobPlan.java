package dev.weir.planner;

import dev.weir.engine.JobContext;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import dev.weir.planner.analyze.JobInputs;
import dev.weir.planner.analyze.LastingState;
import dev.weir.planner.analyze.Reach;
import dev.weir.planner.analyze.ReachDerivation;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.OperatorIds;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.key.KeyDerivation;
import dev.weir.planner.key.KeyPart;
import dev.weir.planner.key.ResultKey;
import dev.weir.planner.key.RowFacts;
import dev.weir.planner.key.WindowColumns;
import dev.weir.planner.rule.PlanTraits;
import dev.weir.planner.rule.ResultPath;
import dev.weir.planner.rule.ResultRewriter;
import dev.weir.planner.rule.RewriteContext;
import dev.weir.planner.table.FiringOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Decides, for one optimized query, how it fires, what its key is and what its target receives. */
final class JobPlan {
    private final PlannerBase planner;
    private final JobRequest request;
    private final ExecNode<?> root;
    private final PlanLog log;
    private final JobInputs reads;
    private final KeyDerivation facts;
    private final ResultPath path;
    private final OperatorIds ids;
    private final Reach reach;
    private final long holdsBack;

    private final @Nullable String storedPlan;

    /**
     * @param last the stock sink if there is one, else the {@code root} of the query
     * @param answers whether a client waits for the rows, who would not hear of a result that was left out
     */
    JobPlan(
            PlannerBase planner,
            JobRequest request,
            QueryOperation query,
            ExecNode<?> root,
            ExecNode<?> last,
            boolean answers) {
        log = new PlanLog(query, last);
        this.planner = planner;
        this.request = request;
        this.root = root;
        var tables = new PlanInputs(planner);
        reads = JobInputs.of(tables, root, request.extent(), answers);
        boolean live = reads.live();
        facts = new KeyDerivation(
                root,
                tables,
                planner.createRelBuilder().getRexBuilder(),
                live,
                request.job().zone());
        if (request.storedPlan() == null && !Dialect.isReleased(planner.getTableConfig())) {
            new LastingState(facts, planner.getTableConfig(), live).require(root);
        }
        path = ResultPath.to(root);
        ids = new OperatorIds(root);
        reach = ReachDerivation.beforeWindow(root, facts);
        holdsBack = ReachDerivation.afterWindow(root);

        boolean isNewJob = live && request.storedPlan() == null && request.job().jobId() != JobContext.NO_JOB;
        storedPlan = isNewJob ? StoredPlans.write(planner, last) : request.storedPlan();
    }

    PlannedJob forOwnSink(Presentation presentation) {
        boolean isTable = request.purpose() == JobRequest.Purpose.TABLE;
        Firing asked = FiringOptions.read(request.options());
        Firing firing = path.settle(asked, isLive() && isTable);
        RowFacts result = facts.of(root);

        ResultRewriter rule = rule(firing);
        ResultKey key = isTable
                ? ResultKey.of(
                        facts,
                        path.origin(),
                        root,
                        reads.forLiveTable(),
                        path.settle(asked, reads.forLiveTable()).correctsInPlace())
                : ResultKey.NONE;
        RowType columns = named(presentation, rule.addedColumns(key.added()));
        ExecNode<?> rows = rule.apply(key.added());
        boolean nets = result.changes() && !isLive() && request.purpose() != JobRequest.Purpose.CHANGELOG;
        var shape = new ResultShape(
                columns,
                withPaneIndex(key.columns(), firing, columns),
                key.repeats(),
                rule.correctsInPlace() || (result.changes() && !nets),
                windows(result),
                presentation.order());
        return finished(rule, shape, nets, nets ? rule.netted(rows) : rows, null);
    }

    boolean isLive() {
        return reads.live();
    }

    ResultPath path() {
        return path;
    }

    RowFacts factsOf(ExecNode<?> node) {
        return facts.of(node);
    }

    ResultRewriter rule(Firing firing) {
        var traits = new PlanTraits(root, new PlanInputs(planner), isLive(), firing);
        return new ResultRewriter(
                new RewriteContext(planner, request.job(), request.extent(), reads, facts, ids, firing, traits), root);
    }

    /** @param nets whether its changes are netted at the end, which takes state of Flink's own */
    PlannedJob finished(
            ResultRewriter rule, ResultShape shape, boolean nets, ExecNode<?> last, @Nullable Target target) {
        log.rewrittenTo(last);
        RewriteContext context = rule.context();
        return new PlannedJob(
                shape,
                reads,
                context.firing(),
                nets || context.plan().usesStockState(),
                storedPlan,
                target,
                new RewrittenPlan(planner, ids, last));
    }

    /** The optimizer drops a projection that only renames, so the names come from the query. */
    private RowType named(Presentation presentation, List<RowType.RowField> added) {
        List<String> names = presentation.rows().getResolvedSchema().getColumnNames();
        List<RowType.RowField> fields = new ArrayList<>();
        IntStream.range(0, names.size())
                .forEach(i -> fields.add(
                        new RowType.RowField(names.get(i), Nodes.rowType(root).getTypeAt(i))));
        for (RowType.RowField field : added) {
            if (names.stream().anyMatch(field.getName()::equalsIgnoreCase)) {
                throw new WeirException(
                                ErrorCode.DUPLICATE_COLUMN,
                                "Weir adds the column \"" + field.getName() + "\", so the query can't have one too.")
                        .near(field.getName());
            }
            fields.add(field);
        }
        return new RowType(false, fields);
    }

    private static @Nullable List<Integer> withPaneIndex(@Nullable List<Integer> key, Firing firing, RowType columns) {
        if (key == null || firing.panes() == Firing.Panes.LATEST) {
            return key;
        }
        List<Integer> longer = new ArrayList<>(key);
        longer.add(columns.getFieldIndex("pane_index"));
        return longer;
    }

    ResultShape.@Nullable Windows windows(RowFacts result) {
        WindowColumns window = result.window();
        return window == null
                ? null
                : new ResultShape.Windows(
                        columnsOf(window.start()),
                        columnsOf(window.end()),
                        columnsOf(window.time()),
                        window.shape(),
                        reach,
                        holdsBack);
    }

    private static List<Integer> columnsOf(KeyPart bound) {
        return bound.spellings().stream().findFirst().orElse(List.of());
    }
}
