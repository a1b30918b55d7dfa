package dev.weir.engine.delivery;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** What writers need to use Flink's formats. */
public final class Serializers {
    private Serializers() {}

    public static SerializationSchema.InitializationContext context(ClassLoader classes) {
        record Context(MetricGroup getMetricGroup, UserCodeClassLoader getUserCodeClassLoader)
                implements SerializationSchema.InitializationContext {}
        return new Context(new UnregisteredMetricsGroup(), SimpleUserCodeClassLoader.create(classes));
    }

    /** Why a format failed on a row. */
    public static String reason(RuntimeException failure) {
        return "The result can't be written: "
                + ExceptionUtils.getRootCause(failure).getMessage();
    }
}
