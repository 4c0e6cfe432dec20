package dev.cpwl.check.trees;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.LatticeBound;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.model.ir.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/**
 * Checks a value tree. Each region goes down the tree, and each leaf that a part of it reaches is
 * bounded against its laws there.
 *
 * <p>On a bounded domain the cells are first grown by the walk's rounding, which bounds the result
 * of every walk. If that is past the tolerance, the tree must be within it on cells that are grown
 * less, or not at all, and the rest is its drift.
 */
public final class TreeCheck {
  /**
   * A bound on the drift is sought under a limit, which rises by this factor until one is found.
   */
  private static final double RISE = 4;

  /** The first limit, in what the laws change over the growth. */
  private static final double FIRST_LIMIT = 16;

  /** A region's polyhedron, with a box that fits it, and its laws. */
  private record Part(AdvisedCell cell, List<Row> laws) {}

  /** One output at a leaf, with the largest weight that each input has there. */
  private record Output(LatticeBound bound, IntToDoubleFunction steepest) {}

  private final ValueTree tree;
  private final double tolerance;
  private final Budget budget;
  private final List<Part> parts;
  private final Descent<List<Output>> descent;
  private final Map<Affine, Row> forms = new ConcurrentHashMap<>();

  private TreeCheck(
      ValueTree tree, List<Region> regions, double tolerance, Prover prover, Budget budget) {
    this.tree = tree;
    this.tolerance = tolerance;
    this.budget = budget;
    AdvisedCell space = AdvisedCell.space(tree.walk().inputs(), prover);
    Map<List<Lattice>, List<Output>> leaves = new HashMap<>();
    this.descent =
        Descent.of(
            tree.root(), space, leaf -> leaves.computeIfAbsent(leaf, this::outputsOf), budget);
    this.parts =
        budget.map(
            "checking the tree",
            regions.size(),
            i ->
                new Part(
                    space.cutBy(regions.get(i).walls()).tighten().cut(List.of()),
                    regions.get(i).laws().stream().map(this::formOf).toList()));
  }

  /**
   * How far a tree is from the laws of some regions, on those regions.
   *
   * @throws Rejection if exact arithmetic may take it farther than the tolerance
   */
  public static ValueTree.Accuracy of(
      ValueTree tree, List<Region> regions, double tolerance, Prover prover, Budget budget) {
    return new TreeCheck(tree, regions, tolerance, prover, budget).accuracy();
  }

  private ValueTree.Accuracy accuracy() {
    Walk walk = tree.walk();
    if (!parts.stream().allMatch(part -> part.cell.box().isBounded())) {
      return accuracy(worst(part -> Sides.Exact.CLOSED, false), Double.POSITIVE_INFINITY);
    }
    double rounded = worst(part -> Sides.Grown.of(walk, part.cell.box()), true);
    double error = rounded;
    if (error > tolerance && tolerance > 0 && walk.precision() != Precision.DOUBLE) {
      Walk finer = new Walk(Precision.DOUBLE, walk.origin());
      error = worst(part -> Sides.Grown.of(finer, part.cell.box()), false);
    }
    if (error > tolerance) {
      error = worst(part -> Sides.Exact.OPEN, false);
    }
    return accuracy(error, rounded > tolerance ? rounded : 0);
  }

  private ValueTree.Accuracy accuracy(double error, double drift) {
    if (!(error <= tolerance)) {
      throw new Rejection("a leaf of the tree is not the function on its cell");
    }
    return new ValueTree.Accuracy(error, drift);
  }

  /** The largest distance at any leaf. Past the tolerance it is infinite, unless it is measured. */
  private double worst(Function<Part, Sides> rule, boolean measured) {
    return budget
        .map(
            "checking the tree",
            parts.size(),
            i -> {
              Part part = parts.get(i);
              Sides sides = rule.apply(part);
              return descent.worst(
                  part.cell.cut(List.of()),
                  sides,
                  (cell, leaf) -> {
                    double worst = 0;
                    for (int o = 0; o < part.laws.size(); o++) {
                      worst =
                          Math.max(
                              worst,
                              distance(cell, leaf.get(o), part.laws.get(o), sides, measured));
                    }
                    return worst;
                  });
            })
        .stream()
        .reduce(0.0, Math::max);
  }

  private double distance(AdvisedCell cell, Output output, Row law, Sides sides, boolean measured) {
    LatticeBound bound = output.bound;
    double limit = tolerance;
    if (measured && sides instanceof Sides.Grown grown) {
      limit =
          Math.max(limit, FIRST_LIMIT * (grown.growth(output.steepest) + grown.growth(law::image)));
    }
    double distance = bound.distance(cell, law, limit);
    if (distance > limit && cell.isEmpty()) {
      return 0;
    }
    while (measured && distance > limit) {
      limit *= RISE;
      distance = bound.distance(cell, law, limit);
    }
    return distance;
  }

  private List<Output> outputsOf(List<Lattice> leaf) {
    List<Output> outputs = new ArrayList<>();
    for (Lattice lattice : leaf) {
      double[] steepest = new double[tree.walk().inputs()];
      Function<Affine, Row> noted =
          member -> {
            Row form = formOf(member);
            Arrays.setAll(steepest, i -> Math.max(steepest[i], Math.abs(form.image(i))));
            return form;
          };
      Lattice whole = tree.clamps().get(outputs.size()).around(lattice);
      outputs.add(new Output(LatticeBound.of(whole, noted), i -> steepest[i]));
    }
    return outputs;
  }

  private Row formOf(Affine form) {
    return forms.computeIfAbsent(form, key -> Row.of(key, tree.walk().inputs()));
  }
}
