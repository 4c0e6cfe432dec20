/** The values that the compiler's API takes and gives: options, diagnostics and networks. */
@NullMarked
package dev.cpwl.model;

import org.jspecify.annotations.NullMarked;
