package dev.weir.server.demo;

import dev.weir.server.script.Script;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.io.IOUtils;

/**
 * A folder of {@code sql/}.
 *
 * @param speed event time per unit of real time, chosen so that a window closes every few seconds
 * @param streams each is filled by the function generate_<i>stream</i> of the folder's events.sql
 */
record Pipeline(String folder, int speed, List<String> streams) {
    static final List<Pipeline> ALL = List.of(
            new Pipeline("two-sources", 30, List.of("till_sales", "web_sales")),
            new Pipeline("branch-volume", 60, List.of("branch_txns")),
            new Pipeline("velocity-fraud", 30, List.of("account_txns")),
            new Pipeline("decline-rate", 30, List.of("card_auths")),
            new Pipeline("settlements", 360, List.of("shop_payments", "shop_settlements")),
            new Pipeline("card-testing", 60, List.of("card_tries")),
            new Pipeline("running-totals", 720, List.of("merchant_sales")),
            new Pipeline("engineering-metrics", 28_800, List.of("dev_webhooks")));

    List<Script> scripts() throws IOException {
        return List.of(packaged("seeded.sql"), packaged(folder + "/events.sql"), packaged(folder + "/pipeline.sql"));
    }

    private static Script packaged(String name) throws IOException {
        return new Script("sql/" + name, IOUtils.toString(Pipeline.class.getResource(name), StandardCharsets.UTF_8));
    }
}
