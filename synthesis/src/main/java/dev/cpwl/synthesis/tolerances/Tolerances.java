package dev.cpwl.synthesis.tolerances;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.jumps.Jump;
import dev.cpwl.synthesis.jumps.Refusal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the tolerance that a solver's rounded regions need. A {@link Survey} proposes it, and a
 * trial compile decides; after each refusal it grows to the next power of ten above the jump. It
 * stops at a thousandth of the outputs' range, whatever the size of the coefficients: a sliver may
 * have a gain of 1e9 and still give only a few volts.
 */
public final class Tolerances {
  /**
   * The largest tolerance or crack width that rounding is taken to explain, as a share of a range.
   */
  static final double MOST = 1e-3;

  /**
   * The least tolerance that is tried, as a share of a range: well above a solver's rounding of
   * doubles.
   */
  private static final double LEAST = 1e-9;

  /** A jump or crack below this share of a range may be the survey's own rounding error. */
  private static final double UNSEEN = 1e-13;

  /** A case counts as far out if its distance from 0 is this many times the median. */
  private static final double FAR = 10;

  /**
   * With more cases than this, a tolerance of 0 is not tried: on noisy data, each near tie is slow
   * to decide exactly.
   */
  private static final int EXACT_CASES = 500;

  private static final int BOXES = 5;

  private final Definition function;
  private final boolean stated;
  private final Consumer<Definition> trial;
  private final Predicate<Definition> fillsHull;
  private final Budget budget;
  private final RoundedCases cases;

  /** The cases' distances from 0, in ascending order. */
  private final double[] distances;

  /**
   * Takes a function that is one {@code piecewise} of convex regions.
   *
   * @param stated whether its own tolerance is the user's choice, even if 0, and the only one to
   *     try
   * @param trial throws {@link Refusal} unless a function compiles
   * @param fillsHull whether the cases of a function are shown to fill their convex hull
   */
  public Tolerances(
      Definition function,
      boolean stated,
      Consumer<Definition> trial,
      Predicate<Definition> fillsHull,
      Budget budget) {
    this.stated = stated;
    this.function = function;
    this.trial = trial;
    this.fillsHull = fillsHull;
    this.budget = budget;
    this.cases = new RoundedCases(function.graph());
    this.distances = cases.distances();
  }

  /**
   * The tolerance and the cracks, or the jump that rules them out.
   *
   * @throws Refusal if the function is refused for something other than a jump
   */
  public Fit fit() {
    return fit(function);
  }

  /**
   * The half width of a cube round 0 in which the function compiles, if its jumps lie only far out.
   * The cube is no smaller than the distance of half of the cases.
   */
  public Optional<BigFraction> box(Fit.Jumps first) {
    double least = distances[(distances.length - 1) / 2];
    if (openInputs(survey(function.halfSpaces())).length == 0
        && (least == 0 || reach(first) < FAR * least)) {
      return Optional.empty();
    }
    BigFraction radius =
        first.size().isPresent()
            ? RoundNumbers.under(reach(first), least)
            : RoundNumbers.powerAbove(window());
    for (int tries = 0;
        tries < BOXES && radius.signum() > 0 && radius.doubleValue() >= least;
        tries++) {
      Fit fit =
          fit(
              function.withHalfSpaces(
                  within(function, radius, IntStream.range(0, inputs()).toArray())));
      // A wide box must not pass only because the outputs range farther in it.
      if (fit instanceof Fit.Found found
          && (stated || found.tolerance().doubleValue() <= MOST * first.range())) {
        return Optional.of(radius);
      }
      radius =
          RoundNumbers.under(
              fit instanceof Fit.Jumps more ? reach(more) : radius.doubleValue(), least);
    }
    return Optional.empty();
  }

  private Fit fit(Definition candidate) {
    Survey whole = survey(candidate.halfSpaces());
    int[] open = openInputs(whole);
    // Far out, an output that never saturates would make any jump look small.
    Survey near =
        open.length == 0
            ? whole
            : survey(within(candidate, RoundNumbers.powerAbove(window()), open));
    Survey seen = whole.isBounded() ? whole : near;
    double range = near.leastRange();
    boolean clean = seen.largestJump() <= UNSEEN * range && seen.widestCrack() <= UNSEEN;
    if (!stated && clean && cases.size() <= EXACT_CASES && refusal(candidate).isEmpty()) {
      return new Fit.Found(BigFraction.ZERO, Optional.empty(), range);
    }
    BigFraction most = stated ? candidate.tolerance() : RoundNumbers.digitBelow(MOST * range);
    BigFraction tolerance =
        stated
            ? most
            : Numbers.min(
                most,
                Numbers.max(
                    RoundNumbers.powerBelow(LEAST * range),
                    RoundNumbers.powerAbove(seen.largestJump())));
    CrackWidths cracks = CrackWidths.of(seen, near, cases.rounding(), inputs());
    while (true) {
      Definition tolerant = candidate.withTolerance(tolerance);
      boolean exact = clean && tolerance.signum() == 0;
      Optional<Jump> refusal = refusal(exact ? tolerant : cracks.applyTo(tolerant));
      if (refusal.isEmpty() && !exact) {
        // Wider cracks may make neighbours of cases whose values differ.
        Optional<CrackWidths> wider = cracks.widened(tolerant, fillsHull);
        cracks = wider.orElse(cracks);
        refusal = wider.flatMap(widths -> refusal(widths.applyTo(tolerant)));
      }
      if (refusal.isEmpty()) {
        return new Fit.Found(tolerance, exact ? Optional.empty() : cracks.beside(tolerance), range);
      }
      Jump jump = refusal.get();
      if (tolerance.equals(most)
          || jump.size().filter(size -> size.compareTo(most) <= 0).isEmpty()) {
        return new Fit.Jumps(jump.output(), jump.size(), jump.point().coordinates(), range);
      }
      tolerance =
          Numbers.min(
              most,
              Numbers.max(
                  tolerance.multiply(10),
                  RoundNumbers.powerAbove(jump.size().orElseThrow().doubleValue())));
    }
  }

  /** The largest jump that a trial finds; empty if the function compiles. */
  private Optional<Jump> refusal(Definition candidate) {
    try {
      trial.accept(candidate);
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of(
          refusal.jumps().stream()
              .max(
                  Comparator.comparingDouble(
                      jump ->
                          jump.size()
                              .map(BigFraction::doubleValue)
                              .orElse(Double.POSITIVE_INFINITY)))
              .orElseThrow(() -> refusal));
    }
  }

  private Survey survey(List<Affine> domain) {
    return new Survey(cases, function.signature(), domain, budget);
  }

  private int[] openInputs(Survey survey) {
    return IntStream.range(0, inputs()).filter(survey::isOpen).toArray();
  }

  /** The distance from 0 beyond which a case is far out, as the half width of a cube. */
  private double window() {
    double usual = distances[distances.length / 2];
    return FAR * (usual > 0 ? usual : 1);
  }

  private static List<Affine> within(Definition function, BigFraction radius, int[] inputs) {
    Interval side = Interval.of(radius.negate(), radius);
    return Stream.concat(
            function.halfSpaces().stream(),
            Arrays.stream(inputs)
                .mapToObj(Affine::ofVariable)
                .flatMap(input -> side.halfSpacesOf(input).stream()))
        .toList();
  }

  private int inputs() {
    return function.graph().inputs();
  }

  private static double reach(Fit.Jumps jump) {
    return jump.point().stream().mapToDouble(x -> Math.abs(x.doubleValue())).reduce(0, Math::max);
  }
}
