/** Runs the example pipelines on generated events, as an ordinary client. */
package dev.weir.server.demo;
