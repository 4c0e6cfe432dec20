package dev.cpwl.codegen;

import java.util.OptionalDouble;

/**
 * The source of one class.
 *
 * @param packageName empty for none
 * @param shape the kind of code that was chosen, in a few words
 * @param errorBound how far the code would be from the function if nothing were rounded
 * @param roundingBound the most that floating-point arithmetic adds to the proved error; empty if
 *     the domain is unbounded
 */
public record GeneratedClass(
    String packageName,
    String className,
    String source,
    String shape,
    double errorBound,
    OptionalDouble roundingBound) {}
