/**
 * What statements do with jobs; {@code Jobs} is the way in. A job is a row of {@code weir.jobs}, and each attempt at it
 * on Flink is a <i>run</i>. Its life has these steps:
 *
 * <ol>
 *   <li><b>Draft.</b> The job is planned from the text that will be stored. It gets an unpublished row and, unless it
 *       is an {@code INSERT}, a work table. No user sees either.
 *   <li><b>Run.</b> {@code Launcher} raises the job's run number, which fences off the commits of every earlier run,
 *       and submits the plan. The statement waits until a job over input that ends has finished, or until a live one is
 *       going.
 *   <li><b>Publish.</b> One transaction gives the work table its name and owner, and marks the row as published. A
 *       {@code SELECT}'s work table is only read, and then dropped.
 *   <li><b>Supervise.</b> A live job is {@code running}, and commits at each checkpoint. After a passing fault, or a
 *       restart of the server, {@code LiveJob} starts a new run from the stored plan and the latest checkpoint. A
 *       lasting fault makes it {@code failed}, and {@code SUSPEND} makes it {@code suspended}; {@code RESUME} goes on
 *       from either. A job whose input has ended is {@code finished}.
 *   <li><b>Refresh or rebuild.</b> Each runs a second draft while the job goes on. {@code REFRESH} takes its final
 *       windows, and a rebuild puts it in the job's place.
 *   <li><b>Drop.</b> The row is unpublished, which fences off the run too. {@code JobCleaner} then clears away the run,
 *       the work table, the row and the checkpoints. It does the same for a draft whose statement failed, was cancelled
 *       or was cut off by a crash.
 * </ol>
 */
package dev.weir.server.job;
