/**
 * One class for each statement that Flink's side runs. A command checks the role's privileges, has the query validated,
 * changes the catalog or hands a job over, and returns an {@code Answer}.
 *
 * <p>To add a statement, write a {@code Command} that takes its collaborators in its constructor, and list it in {@code
 * Commands} under the type that the planner's parser gives it.
 */
package dev.weir.server.command;
