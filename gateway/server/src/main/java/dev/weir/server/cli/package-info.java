/** The {@code weir} command: its flags, its terminal and its logs. */
package dev.weir.server.cli;
