package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Traits;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.work.Budget;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Reads a function's properties off its pieces. */
public final class Analysis {
  private static final MathContext UPWARDS = new MathContext(20, RoundingMode.CEILING);

  private final Synthesis function;
  private final List<Cell> cells;
  private final BoxIndex index;
  private final Budget budget;

  private Analysis(Synthesis function, List<Region> regions) {
    this.function = function;
    this.budget = function.settings().budget(function.signature());
    this.cells = Cell.of(regions, function.signature().inputs(), budget);
    this.index = Cell.index(cells);
  }

  /** The properties of each output; empty if there are too many pieces to list. */
  public static Optional<List<Traits>> traits(Synthesis function) {
    return function
        .regions()
        .map(regions -> new Analysis(function, regions))
        .map(
            analysis ->
                IntStream.range(0, function.signature().outputs())
                    .mapToObj(analysis::traitsOf)
                    .toList());
  }

  private Traits traitsOf(int output) {
    List<Affine> laws = cells.stream().map(cell -> cell.laws().get(output)).distinct().toList();
    return new Traits(
        largest(cell -> cell.rows().get(output).negate())
            .map(reached -> new Traits.Reached(reached.value().negate(), reached.point())),
        largest(cell -> cell.rows().get(output)),
        IntStream.range(0, function.signature().inputs())
            .mapToObj(input -> slopes(laws, input))
            .toList(),
        steepest(laws),
        isEnvelope(output, true),
        isEnvelope(output, false));
  }

  private Optional<Traits.Reached> largest(Function<Cell, Row> law) {
    List<Optimum> optima =
        budget.map(
            "finding the range",
            cells.size(),
            i -> cells.get(i).shape().maximize(law.apply(cells.get(i))));
    if (optima.stream().anyMatch(Optimum.Unbounded.class::isInstance)) {
      return Optional.empty();
    }
    return optima.stream()
        .map(Optimum.Attained.class::cast)
        .max(Comparator.comparing(Optimum.Attained::value))
        .map(best -> new Traits.Reached(best.value(), best.point().coordinates()));
  }

  private static Interval slopes(List<Affine> laws, int input) {
    List<BigFraction> slopes = laws.stream().map(law -> law.weightOf(input)).toList();
    return Interval.of(Collections.min(slopes), Collections.max(slopes));
  }

  /** The largest Euclidean norm of a gradient, rounded up. */
  private static double steepest(List<Affine> laws) {
    BigFraction square =
        laws.stream()
            .map(law -> law.evaluate(law::weightOf).subtract(law.constant()))
            .reduce(BigFraction.ZERO, Numbers::max);
    BigDecimal above =
        new BigDecimal(square.getNumerator())
            .divide(new BigDecimal(square.getDenominator()), UPWARDS);
    return Numbers.roundUp(Numbers.of(above.sqrt(UPWARDS)));
  }

  /**
   * Whether an output is the max, or the min, of its laws: whether no law passes it on any piece.
   * On a convex domain, a function that is exactly convex across each facet is convex, so there it
   * is enough to try the laws of nearby pieces.
   */
  private boolean isEnvelope(int output, boolean max) {
    BigFraction tolerance = function.definition().tolerance();
    Slack slack = Slack.of(tolerance);
    boolean local = tolerance.signum() == 0 && function.domain().regions().isEmpty();
    Map<Affine, Row> laws = new LinkedHashMap<>();
    cells.forEach(cell -> laws.putIfAbsent(cell.laws().get(output), cell.rows().get(output)));
    for (Cell cell : cells) {
      budget.check();
      Row own = cell.rows().get(output);
      Stream<Row> rivals =
          local
              ? Arrays.stream(index.meeting(cell.shape().box()))
                  .mapToObj(near -> cells.get(near).rows().get(output))
              : laws.values().stream();
      if (!rivals.allMatch(
          rival -> cell.shape().isAtMost(max ? rival : own, max ? own : rival, slack))) {
        return false;
      }
    }
    return true;
  }
}
