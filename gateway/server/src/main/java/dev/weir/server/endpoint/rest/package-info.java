/**
 * Flink's gateway protocol, served by Flink's own SQL gateway. The {@code Authenticator} admits each request. The
 * gateway keeps operations and pages their results, and through {@code GatewayContext} hands each statement to a {@code
 * RestSession}, which routes it.
 */
package dev.weir.server.endpoint.rest;
