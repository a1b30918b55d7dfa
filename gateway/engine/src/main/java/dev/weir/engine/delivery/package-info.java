/**
 * What a connector implements to be the target of {@code INSERT INTO}: a {@code Target}, which is shipped with the job,
 * and a {@code TargetWriter}, which commits numbered batches. The planner's {@code Targets} lists the connectors.
 */
package dev.weir.engine.delivery;
