package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.trees.Sides;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.model.ir.Walk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Builds the tree that finds a function's value, from its regions alone. */
public final class ValueTrees {
  /**
   * A tolerance covers the rounding if it is this many times what a law changes over the growth.
   */
  private static final double AMPLE = 16;

  /** An input gets an origin if its values are this many times as far from 0 as from each other. */
  private static final double FAR = 4;

  private static final int FEW_LEAVES = 32;

  /**
   * The search's {@link Effort}: a fraction of a second, and a few milliseconds for each region.
   */
  private static final long LEAST_STEPS = 30_000_000;

  private static final long STEPS_PER_REGION = 1_500_000;

  private ValueTrees() {}

  /**
   * A tree for the checker; empty if none is found with a fixed share of work.
   *
   * @param regions in the function's own inputs; at least one
   */
  public static Optional<ValueTree> of(
      Definition function,
      List<Region> regions,
      Precision precision,
      Optimize optimize,
      Budget budget) {
    int leaves = allowance(regions.size(), function.graph().inputs(), optimize);
    return of(function, regions, precision, leaves, budget);
  }

  /** The same, with about so many leaves at most. */
  static Optional<ValueTree> of(
      Definition function, List<Region> regions, Precision precision, int leaves, Budget budget) {
    Effort effort = new Effort(LEAST_STEPS + STEPS_PER_REGION * regions.size());
    AdvisedCell space = AdvisedCell.space(function.graph().inputs(), effort);
    try {
      List<Site> sites = Site.all(regions.stream().map(Region::walls).toList(), space, budget);
      return build(function, regions, sites, precision, leaves, budget);
    } catch (Effort.Spent e) {
      return Optional.empty();
    }
  }

  private static Optional<ValueTree> build(
      Definition function,
      List<Region> regions,
      List<Site> sites,
      Precision precision,
      int leaves,
      Budget budget) {
    int inputs = function.graph().inputs();
    double tolerance = Numbers.roundDown(function.tolerance());
    List<SiteLaws> laws = new ArrayList<>();
    List<ValueTree.Clamp> clamps = new ArrayList<>();
    for (int o = 0; o < function.graph().outputs().size(); o++) {
      int output = o;
      laws.add(
          new SiteLaws(
              regions.stream().map(region -> region.laws().get(output)).toList(),
              sites,
              tolerance,
              budget));
      clamps.add(Clamps.of(function.graph(), o, laws.get(o), sites, tolerance / 2, budget));
    }
    Walk walk =
        new Walk(
            precision,
            IntStream.range(0, inputs).mapToObj(i -> origin(sites, i, precision)).toList());
    // The rim of a union is tested on the inputs as they are, which admits points farther beyond
    // it than an origin lets a walk stray. They must not be taken for another island's.
    boolean partial = function.graph().partial().isPresent();
    Walk widest = partial ? new Walk(precision, Collections.nCopies(inputs, 0.0)) : walk;
    return TreeBuilder.build(
            patches(sites, laws, widest, tolerance),
            new LatticeLeaves(laws, clamps, sites.get(0), tolerance, precision),
            leaves,
            budget)
        .map(root -> new ValueTree(walk, root, clamps));
  }

  /**
   * The most leaves to aim for. In few inputs, a leaf for each law costs a few times the regions.
   * In more, each wall cuts through so many regions that small lattices are the better end.
   */
  private static int allowance(int regions, int inputs, Optimize optimize) {
    if (optimize == Optimize.SIZE) {
      return Math.max(FEW_LEAVES, inputs <= 2 ? regions : regions / 6);
    }
    int few = Math.min(16 * regions, 16 * FEW_LEAVES);
    return Math.max(few, inputs <= 2 ? 8 * regions : inputs == 3 ? 4 * regions : regions / 2);
  }

  private static double origin(List<Site> sites, int input, Precision precision) {
    Interval range = Site.range(sites, input);
    double low = range.lowAsDouble();
    double high = range.highAsDouble();
    double middle = precision.round(low / 2 + high / 2);
    return Double.isFinite(middle) && Math.abs(middle) > FAR * (high - low) ? middle : 0;
  }

  /** The sites under each rule that the checker will try, down to the one that has to succeed. */
  private static List<Patch> patches(
      List<Site> sites, List<SiteLaws> laws, Walk walk, double tolerance) {
    double[] weights = Site.weights(sites);
    Walk finest = new Walk(Precision.DOUBLE, walk.origin());
    boolean bounded = sites.stream().allMatch(site -> site.cell().box().isBounded());
    boolean strays = bounded && !covers(tolerance, walk, sites, laws);
    boolean grown = bounded && covers(tolerance, finest, sites, laws);
    List<Patch> patches = new ArrayList<>();
    for (Site site : sites) {
      Sides sides =
          grown
              ? site.grown(strays ? finest : walk)
              : bounded ? Sides.Exact.OPEN : Sides.Exact.CLOSED;
      patches.add(Patch.of(site, sides, weights[site.index()], false));
      if (strays) {
        patches.add(Patch.of(site, site.grown(walk), 0, true));
      }
    }
    return patches;
  }

  private static boolean covers(
      double tolerance, Walk walk, List<Site> sites, List<SiteLaws> laws) {
    return sites.stream()
        .allMatch(
            site ->
                laws.stream()
                    .allMatch(
                        own -> AMPLE * site.grown(walk).growth(own.law(site)::image) < tolerance));
  }
}
