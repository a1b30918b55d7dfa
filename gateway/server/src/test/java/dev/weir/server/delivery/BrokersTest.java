package dev.weir.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.broker.KafkaBroker;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topics on brokers that have ACLs, are down, or can't keep a log of transactions. */
class BrokersTest {
    private static final String WAY_OUT = "'sink.delivery-guarantee' = 'at-least-once'";

    private final TestWeir weir = TestWeir.shared();
    private final TestKafka kafka = TestKafka.shared();

    @BeforeEach
    void declareTheStream() {
        weir.run(
                "CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts); INSERT INTO s VALUES ('a', '2026-03-02')");
    }

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }

    private void deliver(String options) {
        weir.run("CREATE TEMPORARY TABLE t (k STRING) WITH ('format' = 'raw', " + options
                + "); INSERT INTO t SELECT k FROM s; CALL weir.flush('t')");
    }

    /** A resource that has any ACL allows only what its ACLs do. */
    @Test
    void exactlyOnceNeedsJustTheAclsThatTheManualNames() {
        String topic = kafka.topic(1);
        String options = kafka.options(topic) + ", 'sink.transactional-id-prefix' = 'guarded'";
        var ids = new ResourcePattern(ResourceType.TRANSACTIONAL_ID, "guarded-", PatternType.PREFIXED);
        var groups = new ResourcePattern(ResourceType.GROUP, "guarded-", PatternType.PREFIXED);
        var messages = new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL);
        allow(ids, AclOperation.DESCRIBE);
        allow(groups, AclOperation.DESCRIBE);
        allow(messages, AclOperation.WRITE);
        deliver(options + ", " + WAY_OUT);
        weir.run("STOP JOB 't'");

        for (ResourcePattern lacking : List.of(ids, groups, messages)) {
            assertThatThrownBy(() -> deliver(options))
                    .as("without %s", lacking)
                    .hasStackTraceContaining("start with 'guarded-'")
                    .hasStackTraceContaining(WAY_OUT);
            allow(lacking, lacking == ids ? AclOperation.WRITE : AclOperation.READ);
        }
        deliver(options);
        assertThat(kafka.committed(topic)).hasSize(2);
    }

    private void allow(ResourcePattern resource, AclOperation operation) {
        var acl = new AclBinding(
                resource, new AccessControlEntry("User:ANONYMOUS", "*", operation, AclPermissionType.ALLOW));
        TestKafka.await(kafka.admin().createAcls(List.of(acl)).all());
        Awaitility.await()
                .until(() -> !TestKafka.await(
                                kafka.admin().describeAcls(acl.toFilter()).values())
                        .isEmpty());
    }

    @Test
    void aJobWaitsForItsBrokerAndALoneBrokerWithKafkasDefaultsHasNoTransactions(@TempDir Path folder) throws Exception {
        try (KafkaBroker broker = KafkaBroker.start(folder);
                Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
            TestKafka.await(admin.createTopics(List.of(new NewTopic("alerts", 1, (short) 1)))
                    .all());
            String options = "'connector' = 'kafka', 'topic' = 'alerts', 'properties.bootstrap.servers' = '"
                    + broker.address() + "'";
            deliver(options
                    + ", 'properties.request.timeout.ms' = '2000', 'properties.delivery.timeout.ms' = '3000', 'properties.max.block.ms' = '5000', "
                    + WAY_OUT);

            broker.kill();
            weir.run("INSERT INTO s VALUES ('b', '2026-03-02')");
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(weir.run("SELECT state, waiting_for FROM weir.status"))
                            .contains("running", "Kafka at " + broker.address() + " is unreachable."));
            Files.writeString(
                    folder.resolve("broker.properties"),
                    "transaction.state.log.replication.factor=3\n",
                    StandardOpenOption.APPEND);
            broker.resume();
            assertThat(weir.run("CALL weir.flush('t'); SELECT rows_written FROM weir.status; STOP JOB 't'"))
                    .isEqualTo("rows_written\n2\n");

            assertThatThrownBy(() -> deliver(options + ", 'properties.max.block.ms' = '3000'"))
                    .hasStackTraceContaining("transaction.state.log")
                    .hasStackTraceContaining(WAY_OUT);
        }
    }
}
