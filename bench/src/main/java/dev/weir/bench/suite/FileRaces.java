package dev.weir.bench.suite;

import dev.weir.bench.data.Events;
import dev.weir.bench.data.Input;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Rig;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Sets up races over generated files. */
final class FileRaces {
    private FileRaces() {}

    static Input input(Rig rig, Events events, Input.Layout layout, long rows) throws IOException {
        return Input.of(rig.data(), events, layout, rows, rig.settings().seed());
    }

    /** Other rows than those that are timed. */
    static Input warmUpInput(Rig rig, Events events, Input.Layout layout) throws IOException {
        return Input.of(
                rig.data(),
                events,
                layout,
                rig.settings().warmUpRows(),
                rig.settings().seed() + 1);
    }

    static Race.Course course(List<Input> inputs, boolean replay, String query, String options) {
        return new Race.Course(
                inputs.stream()
                        .collect(
                                Collectors.toMap(input -> input.events().stream(), input -> input.declaration(replay))),
                new ArrayList<>(
                        inputs.stream().map(input -> input.declaration(false)).toList()),
                query,
                options,
                List.of());
    }

    static Race.Course replay(Input input, String query) {
        return course(List.of(input), true, query, "");
    }

    /** Whether the tables were equal, if the peer ran at all. */
    static String verdict(Rig rig, Race.Result result) {
        return rig.settings().withPeer() ? rig.verdict(result.agreed()) : "";
    }
}
