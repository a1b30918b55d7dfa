/** The PostgreSQL tables behind stored streams, and the deletion of their old rows. */
package dev.weir.server.streams;
