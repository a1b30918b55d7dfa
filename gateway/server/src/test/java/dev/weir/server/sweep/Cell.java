package dev.weir.server.sweep;

import java.util.List;

/** An expression with a value for each argument. */
record Cell(Expression expression, List<String> values) {
    String inFlink() {
        return Expression.fill(
                expression.flink(), i -> expression.arguments().get(i).inFlink(values.get(i)));
    }

    String inPostgres(String text) {
        return Expression.fill(text, i -> expression.arguments().get(i).inPostgres(values.get(i)));
    }
}
