package dev.weir.bench.suite;

import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.WeirServer;
import dev.weir.broker.KafkaBroker;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A new live table catches up on the rows that a topic or a stored stream already has. The peer reads them bounded. */
final class BacklogSuite {
    private static final int PARTITIONS = 4;
    private static final List<String> CLOSE_ALL =
            List.of("CALL weir.advance('" + Race.WEIR_TABLE + "', TIMESTAMP '2026-12-31 00:00:00')");

    private final Rig rig;
    private final Race race;
    private final Report report =
            new Report("Draining a backlog (seconds)", "Source", "Result rows", "Stock", "Weir", "Ratio", "Same table");

    private BacklogSuite(Rig rig) throws Exception {
        this.rig = rig;
        race = new Race(rig);
    }

    static void run(Rig rig) throws Exception {
        var suite = new BacklogSuite(rig);
        long rows = rig.settings().rows();
        if (rig.settings().includes("stored")) {
            Input warmUp = FileRaces.warmUpInput(rig, Transactions.ON_TIME, Input.Layout.CSV);
            Input timed = FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.CSV, rows);
            for (Workload workload : List.of(Workload.BRANCH, Workload.ACCOUNT)) {
                suite.race.warmUp(suite.stored(warmUp, workload));
                suite.time(workload + ", stored stream", suite.stored(timed, workload));
            }
        }
        if (rig.settings().includes("kafka")) {
            try (KafkaBroker broker = KafkaBroker.start(rig.scratch("kafka"))) {
                Input warmUp = FileRaces.warmUpInput(rig, Transactions.ON_TIME, Input.Layout.JSON);
                suite.race.warmUp(kafka(broker, "warm-up", warmUp));
                Input timed = FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.JSON, rows);
                suite.time("branch, JSON in Kafka", kafka(broker, "timed", timed));
            }
        }
    }

    private void time(String source, Race.Course course) throws Exception {
        Race.Result result = race.run(course, List.of(Race.Tuning.ONE_TASK, Race.Tuning.TWO_TASKS));
        report.row(
                source,
                result.rows(),
                result.peerSeconds(),
                result.weirSeconds(),
                Report.times(result.ratio()),
                FileRaces.verdict(rig, result));
        race.dropResult();
        rig.weir().execute("DROP TABLE txns");
    }

    private Race.Course stored(Input input, Workload workload) throws Exception {
        WeirServer weir = rig.weir();
        race.dropResult();
        weir.execute("DROP TABLE IF EXISTS txns", input.events().declaration(""));
        LiveSuite.copy(weir.connection(), "txns", input);
        weir.execute("VACUUM ANALYZE txns");
        String jdbc = """
            'connector' = 'jdbc', 'url' = '%s', 'table-name' = 'txns', 'username' = '%s', 'password' = '%s',
            'scan.fetch-size' = '10000', 'scan.auto-commit' = 'false'
            """.formatted(WeirServer.url(weir.postgresPort()), WeirServer.USER, WeirServer.PASSWORD);
        return new Race.Course(Map.of(), List.of(input.events().declaration(jdbc)), workload.flink(), "", CLOSE_ALL);
    }

    private static Race.Course kafka(KafkaBroker broker, String topic, Input input) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
            admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                    .all()
                    .get();
        }
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                broker.address(),
                "batch.size",
                1 << 18,
                "linger.ms",
                50,
                // Otherwise a batch that comes before the new partition has its leader can be overtaken.
                "max.in.flight.requests.per.connection",
                1);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
                BufferedReader lines = Files.newBufferedReader(input.path())) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                producer.send(new ProducerRecord<>(topic, (int) (number++ % PARTITIONS), null, line));
            }
        }
        String options = """
            'connector' = 'kafka', 'topic' = '%s', 'properties.bootstrap.servers' = '%s', 'format' = 'json',
            'scan.startup.mode' = 'earliest-offset'""".formatted(topic, broker.address());
        String tuned = options + ", 'scan.bounded.mode' = 'latest-offset', 'properties.max.poll.records' = '8192',"
                + " 'properties.receive.buffer.bytes' = '-1'";
        return new Race.Course(
                Map.of("txns", input.events().declaration(options)),
                List.of(input.events().declaration(tuned)),
                Workload.BRANCH.flink(),
                "",
                CLOSE_ALL);
    }
}
