package dev.cpwl.synthesis.layers;

import dev.cpwl.model.ir.Statistics.Bound;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The bounds of Theorems 1 to 3 of Chen, Garudadri and Rao on the network of one output with n
 * inputs, q convex pieces and k distinct affine components.
 */
public final class Theorems {
  private Theorems() {}

  /**
   * The three bounds, in order.
   *
   * @param largestTerm the most members of any term. A repair adds members that are no component,
   *     so this stands in for k where it is the larger. No term has more than q members, repaired
   *     or not, so Theorem 1 is as published.
   */
  public static List<Bound> bounds(int inputs, int pieces, int components, int largestTerm) {
    if (components <= 1) {
      return Collections.nCopies(3, new Bound(1, BigInteger.ZERO, BigInteger.ZERO));
    }
    BigInteger q = BigInteger.valueOf(pieces);
    int k = Math.max(components, largestTerm);
    return List.of(lattice(q, pieces), lattice(q, k), lattice(orderings(inputs, k), k));
  }

  /**
   * For each theorem that a layout is over although it was held to it, a sentence on why. Theorem 1
   * assumes nothing that can fail.
   *
   * @param bounds for each output, its {@link #bounds}
   */
  public static List<String> caveats(List<List<Bound>> bounds, Layout layout) {
    List<String> assumptions =
        List.of(
            "that the components alone join the pieces, with no affine map added",
            "pieces that fill all of space, and are cut only where two components cross");
    return IntStream.of(2, 3)
        .filter(theorem -> !SizeBound.together(bounds, theorem - 1).admits(layout))
        .mapToObj(
            theorem ->
                "Theorem "
                    + theorem
                    + " does not apply: it assumes "
                    + assumptions.get(theorem - 2))
        .toList();
  }

  /** Theorem 2, for a max of q mins of k members each. With k = q it is Theorem 1. */
  private static Bound lattice(BigInteger q, int k) {
    int maxDepth = ceilLog2(q);
    int minDepth = ceilLog2(BigInteger.valueOf(k));
    BigInteger perTerm = BigInteger.valueOf((3L << minDepth) + 2L * minDepth - 3);
    return new Bound(
        maxDepth + minDepth + 1,
        q.multiply(BigInteger.valueOf((3L * k + 1) / 2)),
        q.multiply(perTerm)
            .add(BigInteger.valueOf(3).shiftLeft(maxDepth))
            .subtract(BigInteger.valueOf(2L * minDepth + 3)));
  }

  /**
   * The paper's phi(n, k): in how many orders k affine functions can stand. There are at most k!,
   * and at most as many as the cells into which their (k² - k) / 2 ties cut R^n.
   */
  public static BigInteger orderings(int n, int k) {
    long planes = (long) k * (k - 1) / 2;
    BigInteger cells = BigInteger.ONE;
    BigInteger binomial = BigInteger.ONE;
    for (int i = 1; i <= Math.min(n, planes); i++) {
      binomial =
          binomial.multiply(BigInteger.valueOf(planes - i + 1)).divide(BigInteger.valueOf(i));
      cells = cells.add(binomial);
    }
    BigInteger factorial = BigInteger.ONE;
    for (int i = 2; i <= k && factorial.compareTo(cells) < 0; i++) {
      factorial = factorial.multiply(BigInteger.valueOf(i));
    }
    return cells.min(factorial);
  }

  private static int ceilLog2(BigInteger count) {
    return count.subtract(BigInteger.ONE).bitLength();
  }
}
