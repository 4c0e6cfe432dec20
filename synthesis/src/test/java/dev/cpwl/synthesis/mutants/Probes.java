package dev.cpwl.synthesis.mutants;

import dev.cpwl.check.Match;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interpreter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Points at which a claim about a function of one or two inputs is held against the exact
 * interpreter. The tests' hyperplanes pass through whole points near 0. So the probes are those,
 * points that are nearer to them than a {@link Mutants#TINY} change reaches, some between, and some
 * far out.
 */
public final class Probes {
  private static final int REACH = 3;

  /** A point of the declared domain, and the function's value there if it has one. */
  public record Probe(List<BigFraction> point, Optional<List<BigFraction>> value) {}

  private Probes() {}

  public static List<Probe> of(Definition function) {
    int inputs = function.graph().inputs();
    return at(function, points().map(point -> point.subList(0, inputs)).distinct()).toList();
  }

  /** Those of some points that are in the declared domain. */
  public static Stream<Probe> at(Definition function, Stream<List<BigFraction>> points) {
    return points
        .filter(point -> isInside(function.halfSpaces(), point))
        .map(point -> new Probe(point, Interpreter.evaluate(function.graph(), point)));
  }

  public static boolean isInside(List<Affine> halfSpaces, List<BigFraction> point) {
    return halfSpaces.stream().allMatch(halfSpace -> halfSpace.evaluate(point::get).signum() <= 0);
  }

  /** A probe at which a circuit is farther from the function than was proved. */
  public static Optional<Probe> refute(Match match, List<Probe> probes) {
    BigFraction bound = BigFraction.from(match.error());
    return probes.stream()
        .filter(probe -> probe.value.isPresent())
        .filter(
            probe -> {
              List<BigFraction> own = match.circuit().evaluate(probe.point);
              List<BigFraction> exact = probe.value.orElseThrow();
              return IntStream.range(0, exact.size())
                  .anyMatch(i -> own.get(i).subtract(exact.get(i)).abs().compareTo(bound) > 0);
            })
        .findFirst();
  }

  private static Stream<List<BigFraction>> points() {
    BigFraction hair = Mutants.TINY.divide(16);
    List<List<BigFraction>> points = new ArrayList<>();
    for (int i = -REACH; i <= REACH; i++) {
      for (int j = -REACH; j <= REACH; j++) {
        BigFraction x = BigFraction.of(i);
        BigFraction y = BigFraction.of(j);
        points.add(List.of(x, y));
        points.add(List.of(x.add(BigFraction.of(1, 2)), y.add(BigFraction.of(1, 3))));
        points.add(List.of(x.add(hair.multiply(3)), y.add(hair)));
        points.add(List.of(x.subtract(hair.multiply(3)), y.subtract(hair)));
        if (Math.max(Math.abs(i), Math.abs(j)) == REACH) {
          points.add(List.of(x.divide(hair), y.divide(hair)));
        }
      }
    }
    return points.stream();
  }
}
