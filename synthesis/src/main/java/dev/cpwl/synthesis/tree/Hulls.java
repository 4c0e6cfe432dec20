package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.DomainCheck;
import dev.cpwl.check.trees.Plots;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Walk;
import dev.cpwl.synthesis.tree.OuterWalls.Outer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Shows the checker that some cases fill the polyhedron of their outer walls: by a {@link Welding}
 * if they allow it, and otherwise by plots, whose cost grows faster than the cases.
 */
final class Hulls {
  /** A case is enlarged about its centre until it reaches this share of the crack widths. */
  private static final double STRETCH = 0.875;

  private static final int MAX_WALLS = 2000;

  /** A cell with up to this many cases is covered without more planes. */
  private static final int CASES_PER_PLOT = 4;

  /** Plots only shorten the guides' lists, so a few are enough. */
  private static final int CASES_PER_SPLIT = 32;

  /**
   * A plot that takes this many times its share of the steps shows early that they will run out.
   */
  private static final int FAIR_SHARES = 8;

  private final List<Site> cases;
  private final double[] widths;
  private final double[] rooms;
  private final List<List<Double>> stretches = new ArrayList<>();
  private final AtomicLong stepsLeft;

  private Hulls(List<Site> cases, double[] widths, long steps, Budget budget) {
    this.cases = cases;
    this.widths = widths;
    this.rooms = new double[cases.size()];
    this.stepsLeft = new AtomicLong(steps);
    stretches.addAll(
        budget.map("finding the outer walls", cases.size(), i -> stretch(cases.get(i))));
  }

  /** Tries to have the hull admitted, with at most so many steps for plots. */
  static void propose(
      DomainCheck check,
      Supplier<List<Site>> sites,
      List<BigFraction> cracks,
      long steps,
      Budget budget) {
    double[] widths = cracks.stream().mapToDouble(Numbers::roundDown).toArray();
    int count = check.cases().size();
    boolean welds = Welding.suits(count, widths);
    boolean plots = 2L * count <= steps;
    if (!welds && !plots) {
      return;
    }
    List<Site> cases = sites.get();
    Hulls hulls = new Hulls(cases, widths, steps, budget);
    Optional<List<Outer>> outer =
        new OuterWalls(cases, widths, budget).find(hulls.rooms, MAX_WALLS);
    if (outer.isEmpty()) {
      return;
    }
    List<Affine> walls = new ArrayList<>(outer.get().stream().map(Outer::wall).toList());
    for (int i = 0; i < widths.length; i++) {
      walls.addAll(Site.range(cases, i).wallsOf(Affine.ofVariable(i)));
    }
    boolean admitted =
        welds
            && Welding.of(cases, widths, budget)
                .filter(complex -> check.admit(walls, complex))
                .isPresent();
    if (!admitted && plots) {
      check.admit(walls, hulls.plots(outer.get(), walls.size(), budget));
    }
  }

  /** How far each wall of a case moves as the case is enlarged. It also notes the case's room. */
  private List<Double> stretch(Site site) {
    AdvisedCell cell = site.cell().cut(List.of());
    double[] centre = cell.estimateCentre();
    double square = 0;
    for (int i = 0; i < widths.length; i++) {
      double reach = Math.max(cell.box().high(i) - centre[i], centre[i] - cell.box().low(i));
      square += (reach / widths[i]) * (reach / widths[i]);
    }
    Optional<Box> point = Box.inside(centre, cell.walls(), cell.zero());
    double room = point.isPresent() && square > 0 ? Math.min(1, STRETCH / Math.sqrt(square)) : 0;
    rooms[site.index()] = room;
    return cell.walls().stream()
        .map(wall -> point.map(at -> -room * at.ceiling(wall.row(), cell.zero())).orElse(0.0))
        .toList();
  }

  private Plots plots(List<Outer> outer, int walls, Budget budget) {
    int count = cases.size() / CASES_PER_SPLIT;
    long most = stepsLeft.get() / Math.max(1, count / FAIR_SHARES);
    SiteLeaves<Plots.Plot> plots =
        new SiteLeaves<>(
            CASES_PER_PLOT,
            near ->
                new Plots.Plot(
                    IntStream.range(0, walls)
                        .filter(
                            k ->
                                k >= outer.size()
                                    || near.stream()
                                        .anyMatch(site -> outer.get(k).near().get(site.index())))
                        .boxed()
                        .toList(),
                    guide(near, most)));
    Walk walk = new Walk(Precision.DOUBLE, Collections.nCopies(widths.length, 0.0));
    return new Plots(stretches, plots.search(cases, walk, count, budget));
  }

  private Covering.Guide guide(List<Site> near, long most) {
    AtomicLong taken = new AtomicLong();
    return (part, used) -> taken.incrementAndGet() <= most ? choose(near, part, used) : -1;
  }

  /** The case that a part's centre is deepest in; none if the centre is clearly in a gap. */
  private int choose(List<Site> near, AdvisedCell part, IntPredicate used) {
    double[] centre = part.estimateCentre();
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    boolean covered = false;
    for (Site site : near) {
      double beyond = Double.NEGATIVE_INFINITY;
      boolean within = true;
      List<HalfSpace> walls = site.cell().walls();
      for (int j = 0; j < walls.size() && (beyond < least || (within && !covered)); j++) {
        Row wall = walls.get(j).row();
        double height = wall.estimateAt(centre);
        double doubt = site.cloud().doubt(wall);
        beyond = Math.max(beyond, height / doubt);
        within &= height <= stretches.get(site.index()).get(j) + doubt;
      }
      covered |= within;
      if (beyond < least && !used.test(site.index())) {
        least = beyond;
        best = site.index();
      }
    }
    return covered && stepsLeft.decrementAndGet() >= 0 ? best : -1;
  }
}
