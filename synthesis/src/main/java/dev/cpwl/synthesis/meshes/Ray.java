package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Line;
import dev.cpwl.check.meshes.PlanarMap;
import java.math.BigInteger;
import java.util.Comparator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A kink that runs upwards from a vertex without end.
 *
 * @param line faces right
 * @param weight the multiple of the line's form that is added when it is crossed to the right
 */
record Ray(Line line, BigFraction weight) {
  static final Comparator<Line> LEFT_TO_RIGHT =
      (one, other) -> one.a().multiply(other.b()).compareTo(other.a().multiply(one.b()));

  PlanarMap kink() {
    return new PlanarMap(line, BigInteger.ONE).times(weight);
  }
}
