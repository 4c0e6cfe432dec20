package dev.cpwl.synthesis.domain;

import dev.cpwl.check.PartialDomain;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Decides the domain of a partial function. If the cases fill their convex hull but for cracks, it
 * is that hull, and otherwise their union with the slots between them. Either has a rim, so that a
 * point which is outside only by the data's rounding has a value.
 *
 * <p>The limits count work and not time, so the answer is the same for every command and machine.
 */
public final class DomainSearch {
  /**
   * Cases are moved just under half a width, so that two of them close any crack narrower than a
   * width.
   */
  private static final BigFraction HALF = BigFraction.of(1023, 2048);

  /**
   * A hull's cover may have this many leaves, plus some for each case, divided by n² in n inputs.
   */
  private static final long LEAVES = 3_000_000;

  private static final long LEAVES_PER_CASE = 64;

  /** A proof may take this many exact projections, divided by n³ in n inputs. */
  private static final long HULL_PROJECTIONS = 100_000;

  private static final long CASE_PROJECTIONS = 8000;

  /**
   * Scaling gives a hull enough of a rim if it moves each facet by this share of {@link
   * Dilation#PUSH}.
   */
  private static final double ENOUGH_RIM = 1.0 / 16;

  /**
   * A domain.
   *
   * @param widest of the cracks that were closed, if that is wide
   */
  public record Result(PartialDomain evidence, Optional<Crack> widest) {}

  private final List<Core> cases;
  private final Cell declared;
  private final List<BigFraction> widths;
  private final Box box;
  private final Budget budget;

  private final Metric rim;

  private DomainSearch(List<Core> cases, Cell declared, List<BigFraction> widths, Budget budget) {
    this.cases = cases;
    this.declared = declared;
    this.widths = widths;
    this.budget = budget;
    this.box = cases.stream().map(core -> core.cell().box()).reduce(Box::hull).orElseThrow();
    this.rim = rim(widths, box);
  }

  /** The domain of some cases, which lie in a declared domain. */
  public static Result of(
      List<Core> cases, Cell declared, List<BigFraction> widths, Budget budget) {
    DomainSearch search = new DomainSearch(cases, declared, widths, budget);
    return search
        .hull()
        .orElseGet(() -> search.union(IntStream.range(0, cases.size()).boxed().toList()));
  }

  /** Whether that domain is the cases' hull alone. It spares the search for their union. */
  public static boolean fillsHull(
      List<Core> cases, Cell declared, List<BigFraction> widths, Budget budget) {
    return new DomainSearch(cases, declared, widths, budget)
        .hull()
        .filter(domain -> domain.evidence.regions().size() == 1)
        .isPresent();
  }

  /**
   * The metric in which the rim is at most 1 wide, given a box around the cases. The rim only
   * absorbs rounding, so it stays below the width of a {@link Crack#WIDE wide} crack whatever the
   * widths allow.
   */
  public static Metric rim(List<BigFraction> widths, Box box) {
    List<BigFraction> narrow = new ArrayList<>(widths);
    for (int axis = 0; axis < widths.size(); axis++) {
      double most = Crack.WIDE * (box.high(axis) - box.low(axis));
      if (most < widths.get(axis).doubleValue()) {
        narrow.set(axis, Numbers.round(BigFraction.from(most), 2, RoundingMode.HALF_EVEN));
      }
    }
    return new Metric(narrow);
  }

  private Optional<Result> hull() {
    int n = widths.size();
    long leaves = (LEAVES + LEAVES_PER_CASE * cases.size()) / Math.max(1, n * n);
    CoreIndex near = new CoreIndex(cases, new Metric(widths).times(HALF), box);
    boolean patches = 2L * cases.size() <= leaves;
    if (n == 0 || !(patches || Welding.suits(near))) {
      return Optional.empty();
    }
    return new Envelope(near, budget)
        .facets(declared.halfSpaces().stream().map(HalfSpace::row).toList())
        .flatMap(
            facets ->
                Stream.of(
                        facets.stream().filter(facet -> facet.passed().isEmpty()).toList(), facets)
                    .distinct()
                    .flatMap(some -> filled(some, near, patches ? leaves : 0).stream())
                    .findFirst());
  }

  /**
   * The domain made of the polyhedron with some facets and of the cases that stick out of it, if
   * the cases fill that polyhedron but for cracks.
   */
  private Optional<Result> filled(List<Envelope.Facet> facets, CoreIndex near, long leaves) {
    Cell plain =
        Cell.space(widths.size()).cut(facets.stream().map(Envelope.Facet::halfSpace).toList());
    Cell hull = new FarkasProver(plain).boxProof().map(plain::boxed).orElse(plain);
    if (Polyhedron.of(hull).filter(Polyhedron::isFullDimensional).isEmpty()) {
      return Optional.empty();
    }
    ProximitySearch.Rules rules =
        ProximitySearch.Rules.within(leaves, projections(HULL_PROJECTIONS));
    ProximitySearch.Outcome found =
        ProximitySearch.welded(hull, near, widths, budget)
            .orElseGet(() -> ProximitySearch.patched(hull, near, widths, rules, budget));
    if (found.proof().isEmpty()) {
      return Optional.empty();
    }
    Set<Integer> outside =
        facets.stream()
            .flatMap(facet -> facet.passed().stream())
            .collect(Collectors.toCollection(TreeSet::new));
    Map<Integer, List<Farkas>> holds = new HashMap<>();
    IntStream.range(0, cases.size())
        .filter(i -> !outside.contains(i))
        .forEach(i -> holds.put(i, facets.stream().map(facet -> facet.holds().get(i)).toList()));
    Result rest = union(List.copyOf(outside));
    return Optional.of(
        new Result(
            new PartialDomain(
                Optional.of(new PartialDomain.Hull(found.proof().get(), holds)),
                Stream.concat(
                        Stream.of(rimmed(found.proof().get())), rest.evidence.regions().stream())
                    .toList()),
            Crack.widest(Stream.concat(found.widest().stream(), rest.widest.stream()))));
  }

  /**
   * The hull with a rim, which takes the share of the widths that the holes in the hull leave over.
   */
  private PartialDomain.CoreNeighbourhood rimmed(Proximity filled) {
    Core hull = new Core(filled.region(), Polyhedron.of(filled.region()).orElseThrow());
    BigFraction left =
        Numbers.round(BigFraction.from(0.999 - filled.distance()), 2, RoundingMode.FLOOR);
    Metric metric = rim.times(left);
    Dilation dilation = new Dilation(cases.size(), hull, widths, budget);
    BitSet moving = undeclared(hull);
    PartialDomain.CoreNeighbourhood enlarged = dilation.enlarged(metric, moving);
    return hasRim(hull, moving, metric)
        ? enlarged
        : dilation.pushed(metric, moving, projections(HULL_PROJECTIONS)).orElse(enlarged);
  }

  private static boolean hasRim(Core core, BitSet moving, Metric metric) {
    double[] room = core.room(metric);
    return moving.stream()
        .allMatch(
            j ->
                room[j]
                    >= ENOUGH_RIM
                        * Dilation.PUSH
                        * metric.estimateNorm(core.facets().get(j).row().approximate()));
  }

  /**
   * The domain as the union of some cases, each with a rim and extended over the slots beside it.
   */
  private Result union(List<Integer> some) {
    List<PartialDomain.CoreNeighbourhood> regions =
        new ArrayList<>(budget.map("relaxing the cases", some.size(), i -> rimmed(some.get(i))));
    List<Crack> cracks = new ArrayList<>();
    if (!some.isEmpty() && widths.stream().anyMatch(width -> width.signum() > 0)) {
      CoreIndex near = new CoreIndex(cases, new Metric(widths), box);
      List<Cell> cells = new ArrayList<>(cases.stream().map(Core::cell).toList());
      regions.forEach(region -> cells.set(region.core(), region.near().region()));
      SlotFinder slots = new SlotFinder(near, cells, declared);
      List<SlotFinder.Surroundings> found =
          budget.map(
              "looking for cracks",
              some.size(),
              i -> slots.beside(some.get(i), undeclared(cases.get(some.get(i)))));
      budget
          .map(
              "closing cracks", some.size(), i -> overSlots(some.get(i), found.get(i), near.metric))
          .forEach(region -> region.ifPresent(regions::add));
      found.forEach(beside -> beside.widest().ifPresent(cracks::add));
    }
    return new Result(new PartialDomain(Optional.empty(), regions), Crack.widest(cracks.stream()));
  }

  /**
   * A case dilated over its slots. If that can be proved, all facets that face another case move,
   * which also closes the holes where cracks cross.
   */
  private Optional<PartialDomain.CoreNeighbourhood> overSlots(
      int index, SlotFinder.Surroundings beside, Metric metric) {
    return Stream.of(beside.facing(), beside.slotted())
        .filter(facets -> !beside.slotted().isEmpty())
        .distinct()
        .flatMap(
            facets ->
                dilation(index).pushed(metric, facets, projections(CASE_PROJECTIONS)).stream())
        .findFirst();
  }

  /** A case with its rim. An unbounded case cannot be scaled, so its facets are pushed out. */
  private PartialDomain.CoreNeighbourhood rimmed(int index) {
    Core core = cases.get(index);
    BitSet moving = undeclared(core);
    boolean stuck =
        Arrays.stream(core.room(rim)).allMatch(room -> room == 0) && !hasRim(core, moving, rim);
    return Optional.of(dilation(index))
        .filter(any -> stuck)
        .flatMap(dilation -> dilation.pushed(rim, moving, projections(CASE_PROJECTIONS)))
        .orElseGet(() -> dilation(index).enlarged(rim, moving));
  }

  private Dilation dilation(int index) {
    return new Dilation(index, cases.get(index), widths, budget);
  }

  /** The facets of a core that may move: none of the declared domain's, and none of a flat core. */
  private BitSet undeclared(Core core) {
    BitSet moving = new BitSet();
    for (int j = 0; j < core.facets().size() && core.shape().isFullDimensional(); j++) {
      moving.set(j, !declared.has(core.facets().get(j)));
    }
    return moving;
  }

  private long projections(long work) {
    long n = Math.max(1, widths.size());
    return work / (n * n * n);
  }
}
