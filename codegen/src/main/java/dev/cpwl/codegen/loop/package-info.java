/**
 * Internal: a small typed language of loops over arrays, in which every kernel is written once. A
 * printer spells it for one target.
 *
 * <p>It has no recursion, no allocation and no mutable global, and every loop has a fixed bound. No
 * integer overflows, and no index leaves its array, whatever the inputs are.
 */
@Internal
@NullMarked
package dev.cpwl.codegen.loop;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
