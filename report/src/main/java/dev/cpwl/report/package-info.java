/**
 * Internal: the HTML page about a function. Pictures are drawn in floating point, and prove
 * nothing; every figure in the text comes from the compiler's exact results.
 */
@Internal
@NullMarked
package dev.cpwl.report;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
