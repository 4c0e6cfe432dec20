package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Pieces;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Walk;
import java.util.Arrays;
import java.util.List;

/** What a value tree must compute: some regions' affine maps, to within a tolerance. */
public final class TreeGoal {
  /** A domain test admits points up to this many times a walk's rounding outside its polyhedra. */
  private static final double ADMITTED = 3;

  private final Object seal;
  private final List<Cell> cells;
  private final List<List<Row>> maps;
  private final double tolerance;
  private final double[] reach;
  private final boolean partial;
  private final boolean bounded;

  /**
   * Takes at least one region, in the function's inputs.
   *
   * @param seal a private object by which whoever sets the goal knows it again
   * @param reach for each input, how far a point of the domain may be from some region
   * @param partial whether a domain test decides which points are near enough
   */
  public TreeGoal(
      Object seal,
      List<Pieces.Piece> regions,
      double tolerance,
      double[] reach,
      boolean partial,
      Budget budget) {
    this.seal = seal;
    this.cells = regions.stream().map(Pieces.Piece::cell).toList();
    this.maps =
        budget.map(
            "building the search",
            regions.size(),
            i -> regions.get(i).maps().stream().map(cells.get(i)::rowOf).toList());
    this.tolerance = tolerance;
    this.reach = reach.clone();
    this.partial = partial;
    this.bounded = cells.stream().allMatch(cell -> cell.box().isBounded());
    require(
        !cells.isEmpty() && cells.stream().allMatch(cell -> cell.dimension() == reach.length),
        "a tree's regions have other inputs");
    require(Arrays.stream(this.reach).allMatch(x -> x >= 0), "the reach of cracks is negative");
  }

  public boolean hasSeal(Object own) {
    return seal == own;
  }

  public List<Cell> cells() {
    return cells;
  }

  public int inputs() {
    return reach.length;
  }

  public int outputs() {
    return maps.get(0).size();
  }

  /** An output's affine map on a region. */
  public Row map(int region, int output) {
    return element(element(maps, region, "region"), output, "output");
  }

  public double tolerance() {
    return tolerance;
  }

  /** Whether rounding has a bound. If not, the tree is checked for a walk in exact arithmetic. */
  public boolean isBounded() {
    return bounded;
  }

  /** A box that holds every point that the tree is checked for. */
  public Box box(Precision precision) {
    Box hull = cells.stream().map(Cell::box).reduce(Box::hull).orElseThrow();
    return hull.grow(reachFrom(hull, precision));
  }

  /** The margins of one region. */
  public Margins margins(int region, Walk walk) {
    Box box = element(cells, region, "region").box();
    return bounded
        ? Margins.rounded(walk, box, reachFrom(box, walk.precision()))
        : Margins.exact(reach);
  }

  /** A point that the domain test admits by its own rounding counts as one in a crack. */
  private double[] reachFrom(Box box, Precision precision) {
    if (!partial || !bounded) {
      return reach;
    }
    double share = ADMITTED * (2 * inputs() + 6) * precision.unit();
    double[] wider = new double[reach.length];
    Arrays.setAll(wider, i -> reach[i] + share * (box.reach(i) + reach[i]));
    return wider;
  }

  /** How far along an input a point of the domain may be from some region. */
  public double reach(int input) {
    return reach[input];
  }
}
