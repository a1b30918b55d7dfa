package dev.weir.planner.flink;

import static dev.weir.planner.flink.PrivateField.field;

import java.util.List;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelTraitDef;
import org.apache.calcite.rel.metadata.BuiltInMetadata;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.connector.file.table.FileSystemTableSink;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.delegation.Parser;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl$;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.calcite.RexFactory;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.delegation.PlannerContext;
import org.apache.flink.table.planner.plan.metadata.FlinkMetadata;
import org.apache.flink.table.planner.plan.metadata.FlinkRelMetadataQuery;
import org.apache.flink.table.planner.plan.optimize.program.FlinkGroupProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkRuleSetProgram;
import scala.Tuple2;

/** The private fields of Flink and Calcite that Weir uses, other than those of plan nodes. */
public final class PlannerFields {
    // Parsed SQL, which is amended in place so that its words keep their places
    public static final PrivateField<List<SqlNode>> OPERAND_LIST = field("operandList", SqlBasicCall.class);
    public static final PrivateField<Object> VALUE = field("value", SqlLiteral.class);
    public static final PrivateField<SqlTypeName> TYPE_NAME = field("typeName", SqlLiteral.class);
    public static final PrivateField<Integer> START_PRECISION = field("startPrecision", SqlIntervalQualifier.class);
    public static final PrivateField<SqlTypeNameSpec> TYPE_NAME_SPEC = field("typeNameSpec", SqlDataTypeSpec.class);
    public static final PrivateField<Integer> PRECISION = field("precision", SqlBasicTypeNameSpec.class);
    public static final PrivateField<Integer> SCALE = field("scale", SqlBasicTypeNameSpec.class);

    // The planner's parts, which Flink makes in constructors and has no settings for
    public static final PrivateField<PlannerContext> PLANNER_CONTEXT = field("plannerContext", PlannerBase.class);
    public static final PrivateField<Parser> PARSER = field("parser", PlannerBase.class, CatalogManager.class);
    public static final PrivateField<CalciteSchema> ROOT_SCHEMA = field("rootSchema", PlannerContext.class);
    public static final PrivateField<List<RelTraitDef>> TRAIT_DEFS = field("traitDefs", PlannerContext.class);
    public static final PrivateField<FlinkTypeFactory> TYPE_FACTORY =
            field("typeFactory", PlannerContext.class, RexFactory.class);
    public static final PrivateField<RelOptCluster> CLUSTER = field("cluster", PlannerContext.class);
    public static final PrivateField<NullCollation> DEFAULT_NULL_COLLATION =
            field("defaultNullCollation", FlinkPlannerImpl$.class);

    // The optimizer's steps, and what it knows about operators
    public static final PrivateField<List<Tuple2<FlinkOptimizeProgram<?>, String>>> PROGRAMS =
            field("programs", FlinkGroupProgram.class);
    public static final PrivateField<List<RelOptRule>> RULES = field("rules", FlinkRuleSetProgram.class);
    public static final PrivateField<BuiltInMetadata.ColumnUniqueness.Handler> COLUMN_UNIQUENESS_HANDLER =
            field("columnUniquenessHandler", RelMetadataQuery.class);
    public static final PrivateField<BuiltInMetadata.UniqueKeys.Handler> UNIQUE_KEYS_HANDLER =
            field("uniqueKeysHandler", RelMetadataQuery.class);
    public static final PrivateField<BuiltInMetadata.Selectivity.Handler> SELECTIVITY_HANDLER =
            field("selectivityHandler", RelMetadataQuery.class);
    public static final PrivateField<FlinkMetadata.UpsertKeys.Handler> UPSERT_KEYS_HANDLER =
            field("upsertKeysHandler", FlinkRelMetadataQuery.class);
    public static final PrivateField<FlinkMetadata.WindowProperties.Handler> WINDOW_PROPERTIES_HANDLER =
            field("windowPropertiesHandler", FlinkRelMetadataQuery.class);

    // Operators, and the encoders within stock sinks
    public static final PrivateField<StreamOperatorFactory<?>> OPERATOR_FACTORY =
            field("operatorFactory", OneInputTransformation.class);
    public static final PrivateField<EncodingFormat<SerializationSchema<RowData>>> SERIALIZATION_FORMAT =
            field("serializationFormat", FileSystemTableSink.class);
    public static final PrivateField<KafkaRecordSerializationSchema<RowData>> RECORD_SERIALIZER =
            field("recordSerializer", KafkaSink.class);

    private PlannerFields() {}
}
