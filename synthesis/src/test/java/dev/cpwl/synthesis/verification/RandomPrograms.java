package dev.cpwl.synthesis.verification;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Seeded functions with every kind of node. Their small whole numbers make kinks coincide, and
 * their tenths make numbers that no double is.
 */
final class RandomPrograms {
  private final SplittableRandom random;
  private final int inputs;

  RandomPrograms(long seed) {
    random = new SplittableRandom(seed);
    inputs = random.nextInt(1, 4);
  }

  Definition function() {
    return Programs.parse("function f(x[" + inputs + "]) = " + expression(3) + ";");
  }

  /** The half-spaces of a closed polyhedron, which may be unbounded, flat or empty. */
  List<Affine> domain() {
    List<Affine> halfSpaces = new ArrayList<>();
    for (int axis = 0; axis < inputs && random.nextInt(8) > 0; axis++) {
      BigFraction low = BigFraction.of(random.nextInt(-30, 1), 10);
      BigFraction high = random.nextInt(8) == 0 ? low : BigFraction.of(random.nextInt(0, 4));
      halfSpaces.addAll(Interval.of(low, high).halfSpacesOf(Affine.ofVariable(axis)));
    }
    for (int more = random.nextInt(3); more > 0; more--) {
      List<BigFraction> weights = random.ints(inputs, -2, 3).mapToObj(BigFraction::of).toList();
      Affine slanted = Affine.of(weights, BigFraction.of(random.nextInt(-6, 2), 3));
      halfSpaces.add(slanted);
      if (random.nextInt(5) == 0) {
        halfSpaces.add(slanted.negate());
      }
    }
    return halfSpaces;
  }

  private String expression(int depth) {
    if (depth == 0) {
      return "dot([" + numbers(inputs) + "], x) + " + numbers(1);
    }
    String a = "(" + expression(depth - 1) + ")";
    String b = "(" + expression(random.nextInt(depth)) + ")";
    return switch (random.nextInt(8)) {
      case 0 -> "max(" + a + ", " + b + ", " + expression(0) + ")";
      case 1 -> "min(" + a + ", " + b + ")";
      case 2 -> "relu" + a + " - relu" + b;
      case 3 -> "abs" + a + " - 0.7 * " + b;
      case 4 -> "clamp(" + a + ", -1, 2) + " + b;
      case 5 -> "interpolate(" + a + ", [-2, -0.3, 0, 1], [" + numbers(4) + "]) + " + b;
      case 6 -> "grid(" + a + ", [-1, 0, 2], " + b + ", [0, 0.3, 1], [" + numbers(9) + "])";
      default ->
          "piecewise { %1$s < 0 and %2$s <= 0 -> 0; %1$s >= %2$s -> %1$s; otherwise -> %2$s }"
              .formatted(a, b);
    };
  }

  private String numbers(int count) {
    return random
        .ints(count, -2, 3)
        .mapToObj(whole -> "(" + whole + (random.nextInt(6) == 0 ? ".1)" : ")"))
        .collect(Collectors.joining(", "));
  }
}
