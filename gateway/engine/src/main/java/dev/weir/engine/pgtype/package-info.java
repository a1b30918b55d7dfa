/**
 * PostgreSQL's types, one to a class: what each is called, which Flink type stands for it, and how its values cross in
 * either direction. A new type is a subclass of {@link dev.weir.engine.pgtype.PgType} and a line in {@link
 * dev.weir.engine.pgtype.PgTypes}.
 */
package dev.weir.engine.pgtype;
