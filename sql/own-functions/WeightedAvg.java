package example;

import org.apache.flink.table.functions.AggregateFunction;

/** The mean of values, each counted by its weight. */
public class WeightedAvg extends AggregateFunction<Double, WeightedAvg.Sums> {
    public static class Sums {
        public double weighted;
        public double weights;
    }

    @Override
    public Sums createAccumulator() {
        return new Sums();
    }

    public void accumulate(Sums sums, Double value, Double weight) {
        if (value != null && weight != null) {
            sums.weighted += value * weight;
            sums.weights += weight;
        }
    }

    /** HOP, CUMULATE and SESSION put a window together from its parts. */
    public void merge(Sums sums, Iterable<Sums> parts) {
        for (Sums part : parts) {
            sums.weighted += part.weighted;
            sums.weights += part.weights;
        }
    }

    @Override
    public Double getValue(Sums sums) {
        return sums.weights == 0 ? null : sums.weighted / sums.weights;
    }
}
