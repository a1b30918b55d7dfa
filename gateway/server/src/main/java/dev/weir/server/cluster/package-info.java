/** Submits Flink jobs to the embedded cluster or a remote one, and puts their failures into Weir's words. */
package dev.weir.server.cluster;
