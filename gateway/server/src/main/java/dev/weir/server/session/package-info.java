/** Where every endpoint brings a Flink statement. A {@code FlinkSession} has it parsed, and runs its command. */
package dev.weir.server.session;
