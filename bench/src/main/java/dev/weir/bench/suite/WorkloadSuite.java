package dev.weir.bench.suite;

import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Chart;
import dev.weir.bench.rig.Floors;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Race.Tuning;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import java.util.ArrayList;
import java.util.List;

/** The five workloads over CSV and JSON, replayed and for the complete answer, and with late rows. */
final class WorkloadSuite {
    private static final List<Input.Layout> LAYOUTS = List.of(Input.Layout.JSON, Input.Layout.CSV);

    private WorkloadSuite() {}

    /** Stock Flink's streaming run of these rows is complete too, so both of Weir's modes race its best one. */
    static void workloads(Rig rig) throws Exception {
        var report = new Report(
                "Five workloads (seconds)",
                "Workload",
                "Result rows",
                "Stock streaming",
                "Weir replay",
                "Ratio",
                "Stock batch",
                "Weir complete",
                "Ratio to best",
                "Parse floor",
                "COPY floor",
                "DuckDB",
                "Equal");
        var race = new Race(rig);
        var chart = new Chart();
        List<Double> ratios = new ArrayList<>();
        for (Input.Layout layout : LAYOUTS) {
            for (Workload workload : Workload.values()) {
                String name = workload + ", " + layout.format();
                if (!rig.settings().includes(name)) {
                    continue;
                }
                race.warmUp(
                        FileRaces.replay(FileRaces.warmUpInput(rig, Transactions.ON_TIME, layout), workload.flink()));
                Input input = FileRaces.input(
                        rig, Transactions.ON_TIME, layout, rig.settings().rows());
                Race.Result replay =
                        race.run(FileRaces.replay(input, workload.flink()), List.of(Tuning.ONE_TASK, Tuning.TWO_TASKS));
                rig.weir().execute("CREATE TABLE replayed AS TABLE " + Race.WEIR_TABLE);
                Race.Result complete = race.run(
                        FileRaces.course(List.of(input), false, workload.flink(), ""),
                        List.of(Tuning.BATCH),
                        replay.peerSeconds());
                boolean equal = rig.weir().haveSameRows("replayed", Race.WEIR_TABLE)
                        && (replay.agreed() || !rig.settings().withPeer());
                rig.weir().execute("DROP TABLE replayed");
                chart.add(name, replay);
                ratios.add(replay.ratio());
                report.row(
                        name,
                        replay.rows(),
                        replay.peerSeconds(),
                        replay.weirSeconds(),
                        Report.times(replay.ratio()),
                        complete.peerSeconds(),
                        complete.weirSeconds(),
                        Report.times(Math.min(replay.peerSeconds(), complete.peerSeconds()) / complete.weirSeconds()),
                        Floors.parse(input, workload.flink()),
                        Floors.copy(rig.weir(), race.key()),
                        Floors.duckDb(input, workload.duckDb(), replay.rows()),
                        rig.verdict(equal));
            }
        }
        double mean = Math.exp(ratios.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
        report.row("geometric mean", "", "", "", Report.times(mean), "", "", "", "", "", "", "");
        chart.write(
                Rig.CHECKOUT.resolve("bench/target/workloads.svg"),
                "Time to replay a file into PostgreSQL (shorter is better)");
    }

    static void lateness(Rig rig) throws Exception {
        var report = new Report(
                "15% of rows late, within a lateness of 1 min (seconds)",
                "Workload",
                "No late rows",
                "With them",
                "Throughput kept",
                "Rows corrected",
                "Equals the complete answer");
        var race = new Race(rig);
        int runs = rig.settings().runs();
        Input onTime = FileRaces.input(
                rig, Transactions.ON_TIME, Input.Layout.CSV, rig.settings().rows());
        Input late = FileRaces.input(
                rig, Transactions.PARTLY_LATE, Input.Layout.CSV, rig.settings().rows());
        for (Workload workload : Workload.values()) {
            if (!rig.settings().includes(workload.toString())) {
                continue;
            }
            race.timeWeir(FileRaces.course(List.of(late), false, workload.flink(), ""), 1);
            rig.weir().execute("CREATE TABLE whole AS TABLE " + Race.WEIR_TABLE);
            double without = race.timeWeir(FileRaces.replay(onTime, workload.flink()), runs);
            double with = race.timeWeir(
                    FileRaces.course(List.of(late), true, workload.flink(), "WITH ('allowed-lateness' = '1 min')"),
                    runs);
            report.row(
                    workload,
                    without,
                    with,
                    Report.percent(without / with),
                    rig.weir().number("SELECT rows_corrected FROM weir.status WHERE name = '" + Race.WEIR_TABLE + "'"),
                    rig.verdict(rig.weir().haveSameRows("whole", Race.WEIR_TABLE)));
            rig.weir().execute("DROP TABLE whole");
        }
    }
}
