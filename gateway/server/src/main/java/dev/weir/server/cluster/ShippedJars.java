package dev.weir.server.cluster;

import java.net.URL;
import java.nio.file.Path;
import java.util.List;

/** Weir's code and the libraries that it needs on workers. */
final class ShippedJars {
    ShippedJars(Path scratch) {}

    List<URL> urls() {
        return List.of();
    }
}
