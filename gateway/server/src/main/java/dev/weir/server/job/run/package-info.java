/**
 * Starts the runs of jobs, keeps live ones going, and clears up after them. The package above tells a job's life cycle.
 */
package dev.weir.server.job.run;
