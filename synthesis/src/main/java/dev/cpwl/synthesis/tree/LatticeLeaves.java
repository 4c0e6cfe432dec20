package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.Sides;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ValueTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The leaves of a value tree: for each output, a max of mins of the laws that come near. */
final class LatticeLeaves implements Leaves<List<Lattice>> {
  /** A stray may be off by this many times what the laws near it change over its growth. */
  private static final double DRIFT = 4;

  /** In doubles, one law for a whole leaf is worth the drift that this many failures allow. */
  private static final int ONE_LAW_FAILURES = 3;

  /** An output's laws, and the numbers of its floors and then its ceilings among their members. */
  private record Output(SiteLaws laws, ValueTree.Clamp clamp, List<Integer> bounds) {}

  private final List<Output> outputs = new ArrayList<>();
  private final double tolerance;
  private final int leniency;

  LatticeLeaves(
      List<SiteLaws> laws,
      List<ValueTree.Clamp> clamps,
      Site any,
      double tolerance,
      Precision precision) {
    this.leniency = precision == Precision.DOUBLE ? ONE_LAW_FAILURES : 0;
    this.tolerance = tolerance;
    for (int o = 0; o < laws.size(); o++) {
      SiteLaws own = laws.get(o);
      ValueTree.Clamp clamp = clamps.get(o);
      Stream<Affine> bounds = Stream.concat(clamp.floors().stream(), clamp.ceilings().stream());
      outputs.add(new Output(own, clamp, bounds.map(bound -> own.add(bound, any)).toList()));
    }
  }

  @Override
  public int columns() {
    return outputs.size();
  }

  /** With no tolerance, a piece at the clamp still gets its own leaves, so that it is exact. */
  @Override
  public int kind(Site site, int column) {
    int member = outputs.get(column).laws.memberOf(site);
    return tolerance > 0 && outputs.get(column).bounds.contains(member) ? ANY : member;
  }

  @Override
  public int freeKinds() {
    return 1;
  }

  @Override
  public boolean ownsWalls(Site site) {
    return outputs.stream()
        .anyMatch(
            output -> SiteLaws.isPlain(output.laws.members().get(output.laws.memberOf(site))));
  }

  @Override
  public Optional<List<Lattice>> of(List<Patch> patches, int failures) {
    List<Lattice> leaf = new ArrayList<>();
    for (Output output : outputs) {
      Optional<Lattice> lattice = latticeOf(output, patches, failures);
      if (lattice.isEmpty()) {
        return Optional.empty();
      }
      leaf.add(lattice.get());
    }
    return Optional.of(leaf);
  }

  private Optional<Lattice> latticeOf(Output output, List<Patch> unsorted, int failures) {
    SiteLaws laws = output.laws;
    // A term made for a law of its own often reaches the saturated patches and the slivers too.
    List<Patch> patches =
        unsorted.stream()
            .sorted(
                Comparator.comparing((Patch patch) -> patch.weight() == 0)
                    .thenComparing(patch -> output.bounds.contains(laws.memberOf(patch.site())))
                    .thenComparingDouble(patch -> -patch.weight()))
            .toList();
    int[] own =
        patches.stream().mapToInt(patch -> laws.memberOf(patch.site())).distinct().toArray();
    if (own.length == 0
        || fitsAll(laws, own[0], patches, slacks(laws, own, patches, failures + leniency))) {
      Affine member = laws.members().get(own.length == 0 ? 0 : own[0]);
      return Optional.of(new Lattice(List.of(List.of(member))));
    }
    int[] numbers =
        IntStream.concat(
                output.bounds.stream().mapToInt(bound -> bound),
                Arrays.stream(own).filter(member -> !output.bounds.contains(member)))
            .toArray();
    return new LeafCover(
            new Comparisons(laws, numbers, patches, slacks(laws, own, patches, failures)),
            patches.size(),
            output.clamp.floors().size(),
            output.clamp.ceilings().size(),
            numbers.length)
        .terms()
        .map(terms -> latticeOf(terms, numbers, output));
  }

  private double[] slacks(SiteLaws laws, int[] members, List<Patch> patches, int failures) {
    double[] steepest = new double[laws.form(0).dimension()];
    for (int member : members) {
      Arrays.setAll(steepest, i -> Math.max(steepest[i], Math.abs(laws.form(member).image(i))));
    }
    double[] slacks = new double[patches.size()];
    for (int p = 0; p < slacks.length; p++) {
      double drift =
          patches.get(p).stray() && patches.get(p).sides() instanceof Sides.Grown grown
              ? DRIFT * grown.growth(i -> steepest[i])
              : 0;
      slacks[p] = Math.min(Double.MAX_VALUE, tolerance + Math.scalb(drift, 2 * failures));
    }
    return slacks;
  }

  private static boolean fitsAll(SiteLaws laws, int member, List<Patch> patches, double[] slacks) {
    Row form = laws.form(member);
    for (boolean sure : new boolean[] {false, true}) {
      for (int p = 0; p < slacks.length; p++) {
        Patch patch = patches.get(p);
        Row law = laws.law(patch.site());
        boolean fits =
            sure
                ? patch.isAtMost(form, law, slacks[p]) && patch.isAtMost(law, form, slacks[p])
                : !patch.cloud().passes(form, law, slacks[p])
                    && !patch.cloud().passes(law, form, slacks[p]);
        if (!fits) {
          return false;
        }
      }
    }
    return true;
  }

  /** A term with no member stands for a ceiling, and a lattice with no term for a floor. */
  private static Lattice latticeOf(List<BitSet> terms, int[] numbers, Output output) {
    List<Affine> members = output.laws.members();
    if (terms.isEmpty()) {
      return new Lattice(List.of(output.clamp.floors().subList(0, 1)));
    }
    return new Lattice(
        terms.stream()
            .map(
                term ->
                    term.isEmpty()
                        ? output.clamp.ceilings().subList(0, 1)
                        : term.stream().mapToObj(m -> members.get(numbers[m])).toList())
            .toList());
  }
}
