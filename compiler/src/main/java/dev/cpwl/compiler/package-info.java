/** The compiler as a library. Start at {@link dev.cpwl.compiler.CpwlCompiler}. */
@NullMarked
package dev.cpwl.compiler;

import org.jspecify.annotations.NullMarked;
