package dev.cpwl.synthesis.domain;

import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Chooses the patches that cover a region to within a distance of 1 from some cores.
 *
 * <p>Rounded cases leave many slivers between them, so each case is enlarged to cover those. The
 * distance that facets move, the <em>push</em>, starts at 0 and grows with the deepest hole found
 * so far. So the proved distance follows the actual cracks, and not the allowed widths. A case that
 * is too thin or too long to be enlarged over a hole is shifted over it. What is left is projected
 * onto the nearest case, in exact arithmetic.
 */
final class PatchChooser implements CoverSearch.Chooser<PatchChooser.PatchKey> {
  /**
   * The push is this many times a hole's depth, since that is measured at its centre, and its sides
   * are not quite parallel.
   */
  private static final double ACROSS = 2.25;

  /** A push of this share of a row's terms leaves no tie that doubles cannot settle. */
  private static final double ROUNDING = 0x1p-42;

  /** The share of the whole distance that a shift may take. The rest is for enlarging. */
  private static final double MOST_SHIFT = 0.75;

  /** Ever shorter shifts are tried, since a long one takes a thin case past the point. */
  private static final int SHIFTS = 6;

  /**
   * The search for the nearest core stops at one within this distance, whose patch is large enough.
   */
  private static final double NEAR_ENOUGH = 0.5;

  private static final int IN_CASE = -1;
  private static final int PUSHED = -2;

  /**
   * Identifies a patch, so that no path of the cover uses it twice. If a part's centre is in the
   * case itself, the part is split at the case's own facets and not at the pushed ones, which would
   * leave slivers beside the neighbours' facets.
   *
   * @param core -1 for a projection
   * @param across the facet that the core is shifted across, or else {@link #IN_CASE} or {@link
   *     #PUSHED}
   */
  record PatchKey(int core, double push, int across, Patch patch) {
    @Override
    public boolean equals(Object other) {
      return other instanceof PatchKey key
          && core == key.core
          && push == key.push
          && across == key.across
          && (core >= 0 || patch.equals(key.patch));
    }

    @Override
    public int hashCode() {
      return core >= 0 ? 31 * core + Double.hashCode(push) : patch.hashCode();
    }
  }

  private final CoreIndex cores;
  private final Cell region;
  private final ProximitySearch.Rules rules;
  private final AtomicLong projectionsLeft;

  /** This chooser and all that were forked from it. */
  private final List<PatchChooser> family;

  private double push;
  private Optional<Crack> widest = Optional.empty();
  private Optional<Point> uncovered = Optional.empty();

  PatchChooser(CoreIndex cores, Cell region, ProximitySearch.Rules rules) {
    this(cores, region, rules, new AtomicLong(rules.projections()), new ArrayList<>());
    push = rules.measured() ? 0 : Double.MIN_NORMAL;
  }

  private PatchChooser(
      CoreIndex cores,
      Cell region,
      ProximitySearch.Rules rules,
      AtomicLong left,
      List<PatchChooser> family) {
    this.cores = cores;
    this.region = region;
    this.rules = rules;
    this.projectionsLeft = left;
    this.family = family;
    family.add(this);
  }

  @Override
  public PatchChooser fork() {
    PatchChooser fork = new PatchChooser(cores, region, rules, projectionsLeft, family);
    fork.push = push;
    return fork;
  }

  /** What the search has come to, given its proof if it found one. */
  ProximitySearch.Outcome outcome(Optional<Proximity> proof) {
    return new ProximitySearch.Outcome(
        proof,
        Crack.widest(family.stream().flatMap(own -> own.widest.stream())),
        family.stream().flatMap(own -> own.uncovered.stream()).findFirst());
  }

  @Override
  public Optional<CoverSearch.CoveringCell<PatchKey>> guess(
      double[] centre, Predicate<PatchKey> used) {
    List<Integer> near = near(centre, Box.at(centre), core -> cores.beyond(core, centre, 1) <= 1);
    for (int core : near) {
      double beyond = cores.beyond(core, centre, 1);
      if (beyond > 0 && core == near.get(0)) {
        // The first hole must be confirmed exactly, before any facet is pushed.
        if (push == 0 || !rules.mayBeCrack().test(near)) {
          return Optional.empty();
        }
        double[] normal = cores.normal(core, crossed(core, centre, beyond));
        noteHole(centre, Arrays.stream(normal).map(x -> beyond * x).toArray(), beyond);
      }
      CoverSearch.CoveringCell<PatchKey> choice = enlargement(core, beyond == 0);
      if (CoverSearch.seemsToHold(choice.cell(), centre) && !used.test(choice.name())) {
        return Optional.of(choice);
      }
    }
    // A single core is not shifted, since each of its few faces takes only one projection.
    return near.stream()
        .filter(core -> push > 0 && cores.size() > 1 && cores.beyond(core, centre, 1) > 0)
        .flatMap(core -> shifted(core, centre, used).stream())
        .findFirst();
  }

  /**
   * A core moved straight across the facet that a point is farthest beyond, if it then holds it.
   */
  private Optional<CoverSearch.CoveringCell<PatchKey>> shifted(
      int index, double[] point, Predicate<PatchKey> used) {
    Core core = cores.get(index);
    double beyond = cores.beyond(index, point, 1);
    int facet = crossed(index, point, beyond);
    double[] pushes = pushes(index, 1 - MOST_SHIFT);
    for (int tries = 0; tries < SHIFTS; tries++) {
      double length = Math.min(push, MOST_SHIFT) / StrictMath.pow(ACROSS, tries);
      Patch patch =
          core.enlarged(
              Arrays.stream(cores.normal(index, facet)).map(x -> length * x).toArray(), pushes);
      PatchKey key = new PatchKey(index, length, facet, patch);
      if (CoverSearch.seemsToHold(patch.cell(), point) && !used.test(key)) {
        return Optional.of(
            new CoverSearch.CoveringCell<>(key, patch.cell(), patch.cell().halfSpaces()));
      }
    }
    return Optional.empty();
  }

  @Override
  public Optional<CoverSearch.CoveringCell<PatchKey>> choose(
      Polyhedron part, Predicate<PatchKey> used) {
    Point inner = part.inner();
    List<Integer> near = near(inner);
    Optional<CoverSearch.CoveringCell<PatchKey>> found = enlargementOver(inner, near, used);
    if (found.isPresent()) {
      return found;
    }
    if (projectionsLeft.decrementAndGet() >= 0 && rules.mayBeCrack().test(near)) {
      Map<Integer, Optional<NearestPoint>> known = new HashMap<>();
      IntFunction<Optional<NearestPoint>> nearestOf =
          core -> known.computeIfAbsent(core, unseen -> nearest(core, inner));
      List<Integer> order = nearestFirst(near, inner, nearestOf);
      for (int core : order) {
        Optional<NearestPoint> nearest = nearestOf.apply(core);
        if (nearest.isPresent()) {
          double[] move =
              nearest.get().ownStep().stream().mapToDouble(BigFraction::doubleValue).toArray();
          if (core == order.get(0)) {
            noteHole(inner.approximate(), move, cores.metric.estimateLength(move));
          }
          found =
              enlargementOver(inner, near, used)
                  .or(
                      () ->
                          ProjectionPatches.patch(
                                  nearest.get(), cores.get(core).cell(), part, cores.metric)
                              .map(PatchChooser::projection));
          if (found.isPresent()) {
            return found;
          }
        }
      }
    }
    Point plain = part.plainPoint();
    boolean far = near(plain).stream().allMatch(i -> nearest(i, plain).isEmpty());
    uncovered = Optional.of(far ? plain : inner);
    return Optional.empty();
  }

  /**
   * Moves the nearest core to the front, unless an earlier one is near enough. The order so far
   * goes by facets alone, which underestimates the distance from a corner, and a patch shrinks as
   * its distance nears 1.
   */
  private List<Integer> nearestFirst(
      List<Integer> near, Point point, IntFunction<Optional<NearestPoint>> nearestOf) {
    List<Integer> order = new ArrayList<>(near);
    double least = Double.POSITIVE_INFINITY;
    for (int k = 0; k < near.size() && least > NEAR_ENOUGH; k++) {
      int core = near.get(k);
      if (cores.beyond(core, point.approximate(), 2) >= least) {
        break;
      }
      double distance =
          nearestOf.apply(core).map(own -> Math.sqrt(own.square().doubleValue())).orElse(least);
      if (distance < least) {
        least = distance;
        order.add(0, order.remove(k));
      }
    }
    return order;
  }

  /** The cores that may be within 1 of a point, those first that seem nearest. */
  private List<Integer> near(double[] point, Box box, IntPredicate within) {
    return Arrays.stream(cores.near(box))
        .filter(within.and(rules.admitted()))
        .boxed()
        .sorted(Comparator.comparingDouble(core -> cores.beyond(core, point, 2)))
        .toList();
  }

  private List<Integer> near(Point point) {
    return near(
        point.approximate(),
        point.box(),
        core -> cores.metric.mayReach(point, cores.get(core).shape()));
  }

  private Optional<NearestPoint> nearest(int core, Point point) {
    return Optional.of(cores.get(core).shape())
        .filter(Polyhedron::isFullDimensional)
        .flatMap(shape -> NearestPoint.of(shape, point, cores.metric))
        .filter(NearestPoint::isNear);
  }

  private int crossed(int core, double[] point, double beyond) {
    List<HalfSpace> facets = cores.get(core).facets();
    IntToDoubleFunction height =
        j -> (facets.get(j).row().estimateAt(point) - facets.get(j).offset()) / cores.norm(core, j);
    return IntStream.range(0, facets.size())
        .filter(j -> height.applyAsDouble(j) >= beyond)
        .findFirst()
        .orElse(0);
  }

  /** Notes a hole, given a point of it and the move between there and the nearest case. */
  private void noteHole(double[] point, double[] move, double distance) {
    if (ACROSS * distance > push) {
      // The push at least doubles, which bounds how often one case can recur on a path.
      push = Math.max(2 * push, Math.max(ACROSS * distance, Double.MIN_NORMAL));
    }
    widest =
        Crack.widest(Stream.concat(widest.stream(), cores.wideCrack(point, move, region).stream()));
  }

  private Optional<CoverSearch.CoveringCell<PatchKey>> enlargementOver(
      Point point, List<Integer> near, Predicate<PatchKey> used) {
    return near.stream()
        .map(core -> enlargement(core, point.isIn(cores.get(core).facets())))
        .filter(choice -> point.isIn(choice.cell().halfSpaces()) && !used.test(choice.name()))
        .findFirst();
  }

  /** How far each facet of a core is pushed, within a share of its room. */
  private double[] pushes(int index, double share) {
    Core core = cores.get(index);
    double[] pushes = push == 0 ? new double[core.facets().size()] : core.room(cores.metric);
    for (int j = 0; j < pushes.length; j++) {
      double rounding = ROUNDING * core.sizeOf(core.facets().get(j).row());
      pushes[j] = Math.min(share * pushes[j], Math.max(push * cores.norm(index, j), rounding));
    }
    return pushes;
  }

  private CoverSearch.CoveringCell<PatchKey> enlargement(int index, boolean inCase) {
    Core core = cores.get(index);
    Patch patch = core.enlarged(new double[cores.ranges.length], pushes(index, 1));
    return new CoverSearch.CoveringCell<>(
        new PatchKey(index, push, inCase ? IN_CASE : PUSHED, patch),
        patch.cell(),
        inCase ? core.facets() : patch.cell().halfSpaces());
  }

  private static CoverSearch.CoveringCell<PatchKey> projection(Patch patch) {
    return new CoverSearch.CoveringCell<>(
        new PatchKey(-1, 0, PUSHED, patch), patch.cell(), patch.cell().halfSpaces());
  }
}
