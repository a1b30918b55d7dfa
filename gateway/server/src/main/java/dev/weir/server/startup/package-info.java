/** Builds a server from its parts, and stops them in reverse. */
package dev.weir.server.startup;
