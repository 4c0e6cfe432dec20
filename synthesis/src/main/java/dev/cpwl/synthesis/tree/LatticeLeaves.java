package dev.cpwl.synthesis.tree;

import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.BspNode;
import dev.cpwl.check.trees.Growth;
import dev.cpwl.check.trees.LeafProof;
import dev.cpwl.check.trees.Margins;
import dev.cpwl.check.trees.Subtree;
import dev.cpwl.check.trees.ValueTreeCheck;
import dev.cpwl.model.ir.Lattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The leaves of a value tree: for each output, one affine map if that is enough, or else a max of
 * mins of the maps of the regions that reach the leaf.
 *
 * @param tolerance how far a leaf may be off on its own cell
 * @param drifts whether it may be farther off where rounding has grown the cell
 * @param leniency one map for a whole leaf is worth the error that this many failures allow there
 */
record LatticeLeaves(
    ValueTreeCheck check,
    List<OutputMaps> outputs,
    List<OutputClamp> clamps,
    double tolerance,
    boolean drifts,
    int leniency)
    implements LeafBuilder<List<Lattice>> {
  /** Off its cell, a leaf may be off by this many times what the maps change over the growth. */
  private static final double OVERSHOOT = 16;

  /** More failures loosen nothing: no tree is better than one whose bounds say nothing. */
  private static final int MAX_FAILURES = 12;

  @Override
  public int columns() {
    return outputs.size();
  }

  /** With no tolerance, a region at the clamp still gets its own leaves, so that it is exact. */
  @Override
  public int label(int region, int column) {
    int member = outputs.get(column).memberOf(region);
    return tolerance > 0 && clamps.get(column).has(member) ? ANY : member;
  }

  @Override
  public int freeLabels() {
    return 1;
  }

  @Override
  public boolean ownsFacets(int region) {
    return outputs.stream()
        .anyMatch(maps -> OutputMaps.isPlain(maps.member(maps.memberOf(region)).toAffine()));
  }

  @Override
  public Optional<Subtree<List<Lattice>>> leaf(
      BspNode node, List<SampledFragment> fragments, int failures) {
    List<LeafProof> proofs = new ArrayList<>();
    for (int output = 0; output < outputs.size(); output++) {
      Optional<LeafProof> proof =
          new OutputLeaf(this, output, fragments).find(Math.min(failures, MAX_FAILURES));
      if (proof.isEmpty()) {
        return Optional.empty();
      }
      proofs.add(proof.get());
    }
    return Optional.of(check.leaf(node, proofs));
  }

  /**
   * Each failure loosens the limits off the cell, so that the search ends. That is slow for cracks,
   * which may be far wider than rounding.
   *
   * @param slopes the steepest along each input, among the maps at the leaf
   */
  private ErrorLimits limits(Margins margins, double[] slopes, int failures, boolean oneMap) {
    double usual = drifts ? OVERSHOOT * margins.of(Growth.ROUNDING, i -> slopes[i]) : 0;
    double rounding = tolerance + Math.scalb(usual, 2 * (failures + (oneMap ? leniency : 0)));
    double cracks = Math.scalb(OVERSHOOT * margins.of(Growth.CRACKS, i -> slopes[i]), failures / 2);
    return new ErrorLimits(
        tolerance, finite(rounding), finite(rounding + cracks), finite(tolerance + usual));
  }

  private static double finite(double limit) {
    return limit < Double.MAX_VALUE ? limit : Double.MAX_VALUE;
  }

  /** The search for one output at one leaf. */
  private static final class OutputLeaf {
    private final LatticeLeaves leaves;
    private final int output;
    private final OutputMaps maps;
    private final OutputClamp clamp;

    /** The fragments' places at the node, in the order in which terms are sought for them. */
    private final List<Integer> order;

    private final List<SampledFragment> fragments;

    /** The distinct members that stand for the fragments' maps. */
    private final int[] own;

    /** The steepest of those members along each input. */
    private final double[] slopes;

    OutputLeaf(LatticeLeaves leaves, int output, List<SampledFragment> given) {
      this.leaves = leaves;
      this.output = output;
      this.maps = leaves.outputs.get(output);
      this.clamp = leaves.clamps.get(output);
      // A term that is made for an unsaturated region often serves the others and the slivers too.
      Comparator<SampledFragment> first =
          Comparator.comparing((SampledFragment fragment) -> fragment.weight() == 0)
              .thenComparing(fragment -> clamp.has(memberOf(fragment)))
              .thenComparingDouble(fragment -> -fragment.weight());
      this.order =
          IntStream.range(0, given.size())
              .boxed()
              .sorted(Comparator.comparing(given::get, first))
              .toList();
      this.fragments = order.stream().map(given::get).toList();
      this.own = fragments.stream().mapToInt(this::memberOf).distinct().toArray();
      this.slopes = new double[maps.member(0).dimension()];
      for (int member : own) {
        Arrays.setAll(slopes, i -> Math.max(slopes[i], Math.abs(maps.member(member).image(i))));
      }
    }

    private int memberOf(SampledFragment fragment) {
      return maps.memberOf(fragment.region().index());
    }

    Optional<LeafProof> find(int failures) {
      return oneMap(failures).or(() -> lattice(failures));
    }

    private Optional<LeafProof> oneMap(int failures) {
      // Samples rule it out at most leaves, before anything is set up.
      Row only = maps.member(own.length == 0 ? 0 : own[0]);
      for (SampledFragment fragment : fragments) {
        Row map = maps.map(fragment.region().index());
        double limit = limits(fragment, failures, true).at(fragment.fragment().least());
        if (fragment.samples().passes(only, map, limit)
            || fragment.samples().passes(map, only, limit)) {
          return Optional.empty();
        }
      }
      int member = clamp.size();
      Comparisons known = compare(IntStream.of(own.length == 0 ? 0 : own[0]), failures, true);
      int count = fragments.size();
      boolean fits =
          IntStream.range(0, count)
              .allMatch(f -> known.holds(member, false, f) && known.holds(member, true, f));
      BitSet term = new BitSet();
      term.set(member);
      return fits ? proof(List.of(term), known) : Optional.empty();
    }

    private Optional<LeafProof> lattice(int failures) {
      Comparisons known =
          compare(Arrays.stream(own).filter(member -> !clamp.has(member)), failures, false);
      return new LeafCover(known, clamp.floors(), clamp.size())
          .terms()
          .flatMap(terms -> proof(terms, known));
    }

    private ErrorLimits limits(SampledFragment fragment, int failures, boolean oneMap) {
      return leaves.limits(fragment.fragment().margins(), slopes, failures, oneMap);
    }

    private Comparisons compare(IntStream members, int failures, boolean oneMap) {
      return new Comparisons(
          IntStream.concat(clamp.members(), members).mapToObj(maps::member).toList(),
          fragments,
          fragments.stream().map(fragment -> maps.map(fragment.region().index())).toList(),
          fragments.stream().map(fragment -> limits(fragment, failures, oneMap)).toList(),
          oneMap || leaves.tolerance == 0);
    }

    private Optional<LeafProof> proof(List<BitSet> terms, Comparisons known) {
      List<List<Row>> rows =
          terms.stream().map(term -> term.stream().mapToObj(known::member).toList()).toList();
      LeafEvidence evidence =
          new LeafEvidence(leaves.check.clamped(output, rows), terms, known, clamp);
      LatticeProof[] distances = new LatticeProof[order.size()];
      for (int f = 0; f < order.size(); f++) {
        Optional<LatticeProof> distance = evidence.on(f);
        if (distance.isEmpty()) {
          return Optional.empty();
        }
        distances[order.get(f)] = distance.get();
      }
      return Optional.of(new LeafProof(rows, List.of(distances)));
    }
  }
}
