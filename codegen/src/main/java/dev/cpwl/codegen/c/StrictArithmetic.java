package dev.cpwl.codegen.c;

import dev.cpwl.model.ir.Precision;

/**
 * The directives that hold a C compiler to the plan's arithmetic, in which each operation is
 * rounded once, in the order written, and NaN is a value.
 *
 * <p>Contraction into fused multiply-adds is the default of GCC and Clang, so pragmas turn it off.
 * GCC ignores the standard pragma, and warns of it. Its own pragma also keeps these functions from
 * being inlined into code that contracts, even at link time. It also forgets that {@code
 * -ffreestanding} keeps loops from becoming library calls, so that is said again. The pragmas are
 * undone at the end of the file, which may be included in a larger one.
 *
 * <p>A flag that a user chose, and that breaks the arithmetic, stops the build if it can be seen.
 * GCC before version 12 has no macro for reassociation, so the pragma turns that off too. Clang has
 * none either, but refuses to honour floating-point exceptions while it may reassociate.
 */
final class StrictArithmetic {
  private static final String NARROW_DOUBLES =
      """
      #if defined(DBL_MANT_DIG) && DBL_MANT_DIG != 53
      #error "A double is not 64 bits wide on this target. Run cpwl again with --float."
      #endif

      """;

  private static final String OPENING =
      """
      #if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \\
          defined(__ASSOCIATIVE_MATH__) || defined(__NO_SIGNED_ZEROS__)
      #error "-ffast-math, -Ofast and their parts give wrong values. Add -fno-fast-math for this file."
      #endif

      /* Each product is rounded before it is added, so that knots are hit exactly. */
      #if defined(__clang__)
      #pragma clang diagnostic push
      #pragma clang diagnostic ignored "-Wpragmas" /* Some targets lack float_control. */
      #pragma float_control(push)
      #pragma float_control(except, on) /* If this is refused, add -fno-fast-math for this file. */
      #pragma float_control(except, off)
      #pragma float_control(precise, on)
      #pragma STDC FP_CONTRACT OFF
      #elif defined(__GNUC__)
      #pragma GCC push_options
      #pragma GCC optimize("fp-contract=off", "no-unsafe-math-optimizations")
      #pragma GCC optimize("no-tree-loop-distribute-patterns") /* No loop becomes memcpy. */
      #elif !defined(_MSC_VER)
      #pragma STDC FP_CONTRACT OFF
      #endif

      """;

  private static final String CLOSING =
      """

      #if defined(__clang__)
      #pragma STDC FP_CONTRACT DEFAULT
      #pragma float_control(pop)
      #pragma clang diagnostic pop
      #elif defined(__GNUC__)
      #pragma GCC pop_options
      #endif
      """;

  private StrictArithmetic() {}

  /** Some definitions between the directives. They must come after {@code <float.h>}. */
  static String around(String definitions, Precision precision) {
    return (precision == Precision.DOUBLE ? NARROW_DOUBLES : "") + OPENING + definitions + CLOSING;
  }
}
