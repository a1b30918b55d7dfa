/** Where the windows of each kind lie. The operator, the planner and the server ask a shape, and never test its class. */
package dev.weir.engine.operator.window.shape;
