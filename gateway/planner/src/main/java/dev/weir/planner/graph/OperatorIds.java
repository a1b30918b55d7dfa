package dev.weir.planner.graph;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.transformations.SinkTransformation;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;

/**
 * Gives operators the ids under which checkpoints hold their state.
 *
 * <p>An id is a role at a node of Flink's own plan. A live job stores that plan, so its nodes stay as they are whatever
 * the rules make of them. If a plan has two {@code OVER}s, the second runs as {@code Main.1@OverAggregate-2}, and the
 * gate before it as {@code Gate.1@OverAggregate-2}. A rule that replaces the first, or puts an operator before either,
 * changes neither id. The number after the role counts only operators of that role at that node.
 */
public final class OperatorIds {
    /** The role of the operator that does the node's own work, whether it is Flink's or stands in for that. */
    public static final String MAIN = "Main";

    /** For what the rules add after the query. */
    private static final Place RESULT = new Place("Result", 1);

    /** One of Weir's own nodes. Flink's have the role {@link #MAIN} at their own place, and their kind elsewhere. */
    public interface HasRole {
        String role();
    }

    private record Place(String kind, int number) {}

    private final Map<ExecNode<?>, Place> stockPlaces = new HashMap<>();
    private final Map<ExecNode<?>, Place> places = new HashMap<>();

    /** @param root the last node of the plan, which no rule has changed yet */
    public OperatorIds(ExecNode<?> root) {
        Map<String, Integer> counts = new HashMap<>();
        for (ExecNode<?> node : Nodes.upstream(root)) {
            stockPlaces.put(node, new Place(kindOf(node), counts.merge(kindOf(node), 1, Integer::sum)));
        }
    }

    /** Notes what a node has become: all up to {@code rewritten} that its inputs have not been noted to become. */
    public void note(ExecNode<?> stock, ExecNode<?> rewritten) {
        Nodes.upstream(rewritten).forEach(node -> places.putIfAbsent(node, stockPlaces.get(stock)));
    }

    /** @param last the last node of the rewritten plan, which has been translated */
    public void assign(ExecNode<?> last, PlannerBase planner) {
        Set<Transformation<?>> seen = new LinkedHashSet<>();
        Map<String, Integer> counts = new HashMap<>();
        for (ExecNode<?> node : Nodes.upstream(last)) {
            Place place = places.getOrDefault(node, RESULT);
            String role =
                    node instanceof HasRole own ? own.role() : kindOf(node).equals(place.kind) ? MAIN : kindOf(node);
            String at = "@" + place.kind + "-" + place.number;
            int known = seen.size();
            collect(node.translateToPlan(planner), seen);
            List<Transformation<?>> operators = new ArrayList<>(seen);
            // Backwards, since the last of a node's operators has the state, and those before only prepare its input.
            for (int i = operators.size() - 1; i >= known; i--) {
                operators.get(i).setUid(role + "." + counts.merge(role + at, 1, Integer::sum) + at);
            }
        }
    }

    /** Adds the operators up to a step, inputs first. */
    public static void collect(Transformation<?> step, Set<Transformation<?>> found) {
        if (!found.contains(step)) {
            step.getInputs().forEach(input -> collect(input, found));
            if (step instanceof PhysicalTransformation) {
                found.add(step);
            }
        }
    }

    /**
     * Lets operators find their state in a checkpoint of 0.1.0, whose ids count the first words of their names. So an
     * operator that it had keeps that word, and a new kind of operator takes another.
     *
     * @param operators inputs first
     */
    public static void addReleasedIds(Collection<Transformation<?>> operators) {
        Map<String, Integer> counts = new HashMap<>();
        for (Transformation<?> operator : operators) {
            String word = operator.getName().split("[^A-Za-z]", 2)[0];
            String id = word + "-" + counts.merge(word, 1, Integer::sum);
            if (operator instanceof SinkTransformation) {
                // Flink makes several operators of a stock sink, and derives their ids from this one alone.
                operator.setUid(id);
            } else {
                operator.setUidHash(new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(id)).toHexString());
            }
        }
    }

    private static String kindOf(ExecNode<?> node) {
        return node.getClass().getSimpleName().replace("StreamExec", "");
    }
}
