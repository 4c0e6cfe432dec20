/**
 * Decides statements about a graph by branch and bound: linear bounds, then splits. The search here
 * chooses the splits and the multipliers, and {@code dev.cpwl.check.bounds} decides.
 */
@Internal
@NullMarked
package dev.cpwl.synthesis.verification;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
