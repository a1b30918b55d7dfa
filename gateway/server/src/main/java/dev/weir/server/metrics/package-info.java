/** What monitoring asks for: the jobs' figures in Prometheus's format, and whether the server is ready. */
package dev.weir.server.metrics;
