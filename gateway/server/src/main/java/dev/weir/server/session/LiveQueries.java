package dev.weir.server.session;

import dev.weir.engine.source.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.statement.Statement.Query;
import java.util.Map;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.internal.ResultProvider;
import org.apache.flink.table.api.internal.TableResultImpl;
import org.apache.flink.table.operations.CollectModifyOperation;

/** Streams a query's changes to a REST client, as stock Flink does. Closing the result ends the job. */
final class LiveQueries {
    private final StatementScope scope;

    LiveQueries(StatementScope scope) {
        this.scope = scope;
    }

    Answer start(Query query) {
        CollectModifyOperation collect = new CollectModifyOperation(query.operation());
        StreamGraph graph = scope.plan(collect, Purpose.STOCK_SINK, new Extent.AsDeclared(), Map.of())
                .build((rows, ledger) -> ledger.sinkTo(new DiscardingSink<>()));
        JobClient job = scope.services().cluster().submit(graph, scope.jars()).client();
        ResultProvider results = collect.getSelectResultProvider().setJobClient(job);
        return new Answer.Stream(TableResultImpl.builder()
                .jobClient(job)
                .resultKind(ResultKind.SUCCESS_WITH_CONTENT)
                .schema(query.operation().getResolvedSchema())
                .resultProvider(results)
                .build());
    }
}
