package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Step 1 of Algorithm 1: the distinct affine maps of an output.
 *
 * <p>Under a tolerance, affine maps that differ only by a solver's noise count as one, and weights
 * that are only noise count as 0. Rounded doubles propose both; each is then checked on the piece.
 *
 * @param ofPiece for each piece, the index of its component
 */
public record Components(List<Affine> forms, List<Integer> ofPiece) {
  /** A component may differ from a map that it stands for by the slack over this. */
  private static final int SLACK_DIVISOR = 16;

  /** Differences below this share of the largest value are taken for noise. */
  private static final double SOLVER_NOISE = 0x1p-32;

  static Components of(ListedOutput target) {
    Slack noise = Slack.of(target.slack().exact().divide(SLACK_DIVISOR));
    double[] grid = grid(target, noise.below());
    List<Affine> forms = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    Map<Affine, Integer> byForm = new HashMap<>();
    Map<List<Double>, Integer> byRounding = new HashMap<>();
    List<Integer> ofPiece = new ArrayList<>();
    for (int piece = 0; piece < target.size(); piece++) {
      Budget.UNLIMITED.check();
      double[] weights = target.row(piece).approximate();
      List<Double> rounded =
          IntStream.range(0, weights.length)
              .mapToObj(i -> Math.rint(weights[i] / grid[i]) + 0.0)
              .toList();
      Integer index = noise.below() > 0 ? byRounding.get(rounded) : null;
      if (index == null || !standsFor(rows.get(index), target, piece, noise)) {
        Affine map = target.map(piece);
        Affine clean = noise.below() > 0 ? withoutNoise(map, rounded) : map;
        Affine form =
            clean.equals(map) || standsFor(Row.of(clean, target.dimension()), target, piece, noise)
                ? clean
                : map;
        index = byForm.computeIfAbsent(form, key -> forms.size());
        if (index == forms.size()) {
          forms.add(form);
          rows.add(Row.of(form, target.dimension()));
        }
        byRounding.putIfAbsent(rounded, index);
      }
      ofPiece.add(index);
    }
    return new Components(forms, ofPiece);
  }

  /** For each weight and the constant, the step in which it is rounded. */
  private static double[] grid(ListedOutput target, double noise) {
    Box box =
        IntStream.range(0, target.size())
            .mapToObj(piece -> target.shape(piece).box())
            .reduce(Box::hull)
            .orElseThrow();
    double largest =
        IntStream.range(0, target.size())
            .mapToDouble(
                piece ->
                    Math.abs(target.row(piece).estimateAt(target.shape(piece).estimateCentre())))
            .max()
            .orElseThrow();
    double step = Math.min(noise, SOLVER_NOISE * largest) / (target.dimension() + 1);
    // A power of two keeps round numbers such as 1 in the middle of their step.
    return IntStream.rangeClosed(0, target.dimension())
        .mapToDouble(
            i ->
                Math.scalb(1.0, Math.getExponent(i < box.dimension() ? step / box.reach(i) : step)))
        .toArray();
  }

  private static Affine withoutNoise(Affine map, List<Double> rounded) {
    int dimension = rounded.size() - 1;
    return Affine.of(
        IntStream.range(0, dimension)
            .mapToObj(i -> rounded.get(i) == 0 ? BigFraction.ZERO : map.weightOf(i))
            .toList(),
        rounded.get(dimension) == 0 ? BigFraction.ZERO : map.constant());
  }

  private static boolean standsFor(Row form, ListedOutput target, int piece, Slack noise) {
    Polyhedron shape = target.shape(piece);
    return shape.isAtMost(form, target.row(piece), noise)
        && shape.isAtMost(target.row(piece), form, noise);
  }
}
