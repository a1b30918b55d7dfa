/** JSON objects, one to a line, spread over lines, or in an array. Fields match columns by name. */
package dev.weir.engine.format.json;
