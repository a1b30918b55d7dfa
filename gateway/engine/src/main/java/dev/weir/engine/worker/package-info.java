/**
 * Resources that the operators in one TaskManager share, within a job or among all jobs.
 */
package dev.weir.engine.worker;
