package dev.weir.server.script;

import org.apache.flink.shaded.guava33.com.google.common.base.Joiner;

/** A statement of a script failed. */
public final class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String place;
    private final Problem problem;

    ScriptError(String place, Problem problem) {
        super(problem.message());
        this.place = place;
        this.problem = problem;
    }

    /** {@code file:line:column}. */
    public String place() {
        return place;
    }

    public Problem problem() {
        return problem;
    }

    @Override
    public String toString() {
        return place + ": " + Joiner.on("\n").skipNulls().join(problem.message(), problem.detail(), problem.hint());
    }
}
