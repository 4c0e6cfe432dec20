package dev.cpwl.synthesis.mutants;

import dev.cpwl.check.Scope;
import dev.cpwl.check.Subject;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Multipliers;
import dev.cpwl.synthesis.pieces.Partition;
import dev.cpwl.synthesis.pieces.Partitioner;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A prover that has an answer to everything. The real one declines a false claim, so the checker's
 * own arithmetic never gets to see it. This one gives the real answer where there is one, and else
 * one of the near misses that a faulty solver might give.
 */
public final class Liar implements Prover.Advisor {
  private final Prover.Advisor honest;
  private final List<HalfSpace> walls;
  private final int dimension;
  private final SplittableRandom random;

  private Liar(List<HalfSpace> walls, int dimension, SplittableRandom random) {
    this.honest = Multipliers.PROVER.advise(walls, dimension);
    this.walls = walls;
    this.dimension = dimension;
    this.random = random;
  }

  /** A prover for one thread. */
  public static Prover of(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return (walls, dimension) -> new Liar(walls, dimension, random);
  }

  /** A function to prove on one thread, with a liar's help. */
  public static Subject subject(Definition function) {
    return proved(
        Subject.of(
            function,
            Subject.plainBox(function.walls(), function.graph().inputs()),
            of(function.graph().outputs().hashCode()),
            new Budget(1, Progress.NONE)));
  }

  /** What some obligations hold back, given the best certificates that can be found. */
  public static <T> T proved(Obligations<T> obligations) {
    return FarkasProver.prove(obligations, Budget.UNLIMITED);
  }

  /** A function's true pieces. */
  static Partition honestPartition(Subject subject) {
    return Partitioner.exactly(
        new Problem(Scope.of(subject), subject.definition().tolerance()),
        PieceLimit.required(1000),
        Budget.UNLIMITED);
  }

  @Override
  public double[] estimateCentre() {
    return honest.estimateCentre();
  }

  @Override
  public double[] estimatePoint() {
    return honest.estimatePoint();
  }

  @Override
  public double[] estimateBound(Row a, Row b, double limit) {
    double[] best = honest.estimateBound(a, b, Double.POSITIVE_INFINITY);
    if (best != null) {
      return best;
    }
    // These leave nothing for a box to magnify, and are wrong only in their sign.
    double[] reversed = honest.estimateBound(b, a, Double.POSITIVE_INFINITY);
    return reversed == null ? guesses() : Arrays.stream(reversed).map(y -> -y).toArray();
  }

  @Override
  public double[] estimateContradiction() {
    double[] real = honest.estimateContradiction();
    return real == null ? guesses() : real;
  }

  private double[] guesses() {
    return random.ints(walls.size(), -1, 3).asDoubleStream().toArray();
  }

  @Override
  public Optional<Prover.Certificate> bound(Row form, double limit) {
    boolean holds = honest.estimateBound(form, Row.of(Affine.ZERO, dimension), limit) != null;
    Optional<Prover.Certificate> real = honest.bound(form, limit);
    if (holds && real.isPresent()) {
      return real;
    }
    Optional<Prover.Certificate> reversed = honest.bound(form.negate(), Double.POSITIVE_INFINITY);
    Optional<Prover.Certificate> miss =
        switch (random.nextInt(4)) {
          case 0 -> reversed.map(sum -> new Prover.Certificate(sum.scale(), negated(sum)));
          case 1 ->
              reversed.map(sum -> new Prover.Certificate(sum.scale().negate(), sum.multipliers()));
          case 2 -> real;
          default -> Optional.empty();
        };
    return miss.or(() -> Optional.of(guess(BigInteger.ONE)));
  }

  @Override
  public Optional<Prover.Certificate> contradiction() {
    return honest.contradiction().or(this::flatness).or(() -> Optional.of(guess(BigInteger.ZERO)));
  }

  /** The sum that says 0 <= 0 on a flat cell. */
  private Optional<Prover.Certificate> flatness() {
    List<HalfSpace> open =
        walls.stream().map(wall -> new HalfSpace(wall.row(), wall.offset(), true)).toList();
    return Multipliers.PROVER.advise(open, dimension).contradiction();
  }

  private Prover.Certificate guess(BigInteger scale) {
    Map<Integer, BigInteger> multipliers = new HashMap<>();
    IntStream.range(0, walls.size())
        .forEach(wall -> multipliers.put(wall, BigInteger.valueOf(random.nextInt(-1, 2))));
    return new Prover.Certificate(scale, multipliers);
  }

  private static Map<Integer, BigInteger> negated(Prover.Certificate sum) {
    Map<Integer, BigInteger> multipliers = new HashMap<>(sum.multipliers());
    multipliers.replaceAll((wall, y) -> y.negate());
    return multipliers;
  }
}
