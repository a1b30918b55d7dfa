/** The one kind of error that users see: a code with its SQLSTATE, a message, a detail, a hint and a place. */
package dev.weir.engine.error;
