package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;

/**
 * Turns every subquery into joins, innermost first, so that Flink's rules for them find nothing to do, and Calcite's
 * decorrelator need not run.
 * Those lose NULLs, repeat rows, and drop the row that an aggregate gives over no input.
 */
public final class SubqueryProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return withoutSubqueries(root, Bindings.of(root));
    }

    private static RelNode withoutSubqueries(RelNode root, Bindings bindings) {
        return Trees.bottomUp(root, written -> {
            if (written instanceof Uncollect unnest) {
                return LateralJoins.asFunction(unnest);
            }
            if (written instanceof Correlate lateral) {
                return LateralJoins.of(lateral, bindings.at(lateral));
            }
            RelNode node = written.accept(new RexShuttle() {
                @Override
                public RexNode visitSubQuery(RexSubQuery subquery) {
                    return ((RexSubQuery) super.visitSubQuery(subquery))
                            .clone(withoutSubqueries(subquery.rel, bindings.nested()));
                }
            });
            if (node == written) {
                return node;
            }
            if (node instanceof Filter filter) {
                return filter(filter.getInput(), filter.getCondition(), bindings.at(filter));
            }
            if (node instanceof Project project) {
                return project(project, bindings.at(project));
            }
            return node instanceof Join join ? join(join, bindings.at(join)) : written;
        });
    }

    /** OVER comes first, while the rows still have their time column. */
    private static RelNode project(Project project, OuterRow.Binding binding) {
        List<RexNode> overs = new ArrayList<>();
        List<RexNode> rest = new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                if (RexUtil.SubQueryFinder.find(over) != null) {
                    return over;
                }
                overs.add(over);
                return new RexInputRef(Rels.width(project.getInput()) + overs.size() - 1, over.getType());
            }
        }.apply(project.getProjects());
        var joins = new SubqueryJoins(Rels.append(project.getInput(), overs), binding);
        List<RexNode> values = joins.apply(rest);
        return Rels.projectAs(project, joins.rows(), values);
    }

    private static RelNode filter(RelNode input, RexNode condition, OuterRow.Binding binding) {
        Map<Boolean, List<RexNode>> hasSubquery = RelOptUtil.conjunctions(condition).stream()
                .collect(Collectors.partitioningBy(term -> RexUtil.SubQueryFinder.find(term) != null));
        var joins = new SubqueryJoins(Rels.filter(input, hasSubquery.getOrDefault(false, List.of())), binding);
        hasSubquery.getOrDefault(true, List.of()).forEach(joins::require);
        return Rels.projectAs(input, joins.rows(), Rels.columns(input));
    }

    private static RelNode join(Join join, OuterRow.Binding binding) {
        if (join.getJoinType() == JoinRelType.INNER) {
            return filter(
                    Rels.join(join.getLeft(), join.getRight(), JoinRelType.INNER, List.of()),
                    join.getCondition(),
                    binding);
        }
        // An outer join must know its whole condition, so each subquery becomes a column of the side that it reads.
        int width = Rels.width(join.getLeft());
        var left = new SubqueryJoins(join.getLeft(), binding);
        var right = new SubqueryJoins(join.getRight(), access -> binding.columnOf(access) - width);
        Map<RexNode, RexNode> ofLeft = new HashMap<>();
        Map<RexNode, RexNode> ofRight = new HashMap<>();
        join.getCondition().accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                ImmutableBitSet read = columnsRead(subquery, binding);
                if (read.length() <= width) {
                    ofLeft.put(subquery, subquery.accept(left));
                } else if (read.nextSetBit(0) >= width) {
                    ofRight.put(subquery, RexUtil.shift(subquery, -width).accept(right));
                } else {
                    throw new WeirException(
                                    ErrorCode.NOT_SUPPORTED,
                                    "A subquery in the ON of an outer join can't refer to both of its sides.")
                            .withHint("Find the pairs with an inner join, and outer-join those.")
                            .near("ON");
                }
                return subquery;
            }
        });
        int start = Rels.width(left.rows());
        RexNode condition = join.getCondition().accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return RexUtil.shift(column, width, start - width);
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                RexNode value = ofLeft.get(subquery);
                return value != null ? value : RexUtil.shift(Objects.requireNonNull(ofRight.get(subquery)), start);
            }
        });
        RelNode joined = Rels.join(left.rows(), right.rows(), join.getJoinType(), List.of(condition));
        return Rels.projectAs(
                join,
                joined,
                Rels.concat(
                        Rels.columns(joined, 0, width),
                        Rels.columns(joined, start, start + Rels.width(join.getRight()))));
    }

    private static ImmutableBitSet columnsRead(RexSubQuery subquery, OuterRow.Binding binding) {
        ImmutableBitSet.Builder read = ImmutableBitSet.builder();
        subquery.accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery inner) {
                read.addAll(RelOptUtil.InputFinder.bits(inner.getOperands(), null));
                RexShuttle fields = new RexShuttle() {
                    @Override
                    public RexNode visitFieldAccess(RexFieldAccess access) {
                        int column = binding.columnOf(access);
                        if (column >= 0) {
                            read.set(column);
                        }
                        return super.visitFieldAccess(access);
                    }
                };
                Trees.bottomUp(inner.rel, node -> node.accept(fields));
                return super.visitSubQuery(inner);
            }
        });
        return read.build();
    }
}
