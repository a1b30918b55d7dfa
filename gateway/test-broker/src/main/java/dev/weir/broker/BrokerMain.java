package dev.weir.broker;

import java.io.IOException;
import kafka.Kafka;
import kafka.tools.StorageTool;

/** The broker's process. It ends with its standard input, so that it never outlives whoever started it. */
public final class BrokerMain {
    private static final String CLUSTER_ID = "d2Vpci10ZXN0LWJyb2tlcg";

    private BrokerMain() {}

    /** @param arguments the broker's properties file */
    public static void main(String[] arguments) {
        Thread watcher = new Thread(BrokerMain::haltWithParent);
        watcher.setDaemon(true);
        watcher.start();
        StorageTool.execute(
                new String[] {"format", "--ignore-formatted", "--cluster-id", CLUSTER_ID, "--config", arguments[0]},
                System.out);
        Kafka.main(arguments);
    }

    private static void haltWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            e.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }
}
