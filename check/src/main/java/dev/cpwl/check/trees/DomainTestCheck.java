package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.ValueTree.Accuracy;
import dev.cpwl.model.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Checks a domain test node by node: it accepts all of the domain, by any rounded walk, and nothing
 * else. The domain is a union of polyhedra within the declared half-spaces.
 *
 * <p>For a union, a leaf lists every polyhedron that has a fragment there.
 *
 * <p>For one polyhedron, a leaf lists every facet that has a fragment there, and all the tree's
 * hyperplanes pass through one point of the polyhedron. The segment from there to a point outside
 * stays in that point's cell. So it leaves the polyhedron by a facet that the point's leaf lists.
 */
public final class DomainTestCheck {
  /** A test that has passed. */
  public static final class Result {
    private final List<Affine> declared;
    private final List<List<Affine>> polyhedra;
    private final DomainTest test;

    private Result(DomainTestCheck check, DomainTest test) {
      this.declared = check.declared;
      this.polyhedra = check.polyhedra;
      this.test = test;
    }

    /** Whether it tests a given domain. */
    public boolean isFor(List<Affine> halfSpaces, List<List<Affine>> union) {
      return declared.equals(halfSpaces) && polyhedra.equals(union);
    }

    public DomainTest test() {
      return test;
    }
  }

  private final Walk walk;
  private final List<Affine> declared;
  private final List<List<Affine>> polyhedra;

  /** The half-spaces that are tested before the search. */
  private final List<Affine> first;

  /** For each region of the search, the half-spaces that a leaf lists for it. */
  private final List<List<Affine>> listed;

  /** The point on every hyperplane, if the regions are facets. */
  private final Optional<List<BigFraction>> apex;

  private final BspNode root;

  private DomainTestCheck(
      Walk walk,
      List<Affine> declared,
      List<List<Affine>> polyhedra,
      List<Affine> first,
      List<List<Affine>> listed,
      Optional<List<BigFraction>> apex,
      List<Fragment> regions) {
    require(walk.origin().stream().allMatch(x -> x == 0), "a domain test has an origin");
    this.walk = walk;
    this.declared = List.copyOf(declared);
    this.polyhedra = polyhedra;
    this.first = List.copyOf(first);
    this.listed = listed;
    this.apex = apex;
    this.root = new BspNode(this, regions);
  }

  /** The test of one polyhedron by all its half-spaces in turn. */
  public static Result plain(Walk walk, List<Affine> declared, List<Affine> polyhedron) {
    List<Affine> own = List.copyOf(polyhedron);
    List<Affine> all = Stream.concat(declared.stream(), own.stream()).distinct().toList();
    return new Result(
        new DomainTestCheck(
            walk, declared, List.of(own), all, List.of(), Optional.empty(), List.of()),
        new DomainTest(walk, all, DomainTest.EVERYWHERE));
  }

  /**
   * A search among the polyhedra of a union.
   *
   * @param cells for each polyhedron, a cell of its own half-spaces and declared ones, with a box
   */
  public static DomainTestCheck ofUnion(
      Walk walk, List<Affine> declared, List<List<Affine>> union, List<Cell> cells) {
    List<List<Affine>> polyhedra = union.stream().map(List::copyOf).toList();
    Set<Affine> tested = Set.copyOf(declared);
    List<List<Affine>> listed = polyhedra.stream().map(own -> without(own, tested)).toList();
    List<Fragment> regions = new ArrayList<>();
    for (List<Affine> own : listed) {
      Cell cell = element(cells, regions.size(), "cell");
      for (HalfSpace side : cell.halfSpaces()) {
        Affine form = side.toAffine();
        require(
            !side.strict() && (own.contains(form) || tested.contains(form)),
            "a cell is not its polyhedron");
      }
      Margins margins = Margins.rounded(walk, cell.box(), new double[cell.dimension()]);
      regions.add(new Fragment(regions.size(), cell, margins, Growth.ROUNDING));
    }
    return new DomainTestCheck(
        walk, declared, polyhedra, declared, listed, Optional.empty(), regions);
  }

  /**
   * A search among some facets of one polyhedron. Its other half-spaces are tested first.
   *
   * @param apex a point of the polyhedron
   */
  public static DomainTestCheck ofFacets(
      Walk walk,
      List<Affine> declared,
      List<Affine> polyhedron,
      List<Affine> facets,
      List<BigFraction> apex) {
    List<Affine> own = List.copyOf(polyhedron);
    List<Affine> searched = List.copyOf(facets);
    List<BigFraction> point = List.copyOf(apex);
    List<Affine> all = Stream.concat(declared.stream(), own.stream()).distinct().toList();
    require(Set.copyOf(all).containsAll(searched), "a facet is not the domain's");
    List<Affine> first = without(all, Set.copyOf(searched));
    Cell admitted = Cell.space(walk.inputs()).cutBy(first);
    Cell whole = admitted.cutBy(searched);
    require(
        point.size() == walk.inputs()
            && all.stream().allMatch(side -> side.evaluate(point::get).signum() <= 0),
        "the apex of the search is outside the domain");
    Margins margins = Margins.rounded(walk, admitted.box(), new double[walk.inputs()]);
    List<Fragment> regions = new ArrayList<>();
    for (Affine facet : searched) {
      Cell cell = whole.cutBy(List.of(facet.negate()));
      regions.add(new Fragment(regions.size(), cell, margins, Growth.ROUNDING));
    }
    List<List<Affine>> listed = searched.stream().map(List::of).toList();
    return new DomainTestCheck(
        walk, declared, List.of(own), first, listed, Optional.of(point), regions);
  }

  private static List<Affine> without(List<Affine> forms, Set<Affine> others) {
    return forms.stream().filter(form -> !others.contains(form)).toList();
  }

  public BspNode root() {
    return root;
  }

  /** Ends the tree at a node, given the places of all its fragments in the order to test them. */
  public Subtree<List<List<Affine>>> leaf(BspNode node, List<Integer> order) {
    List<Integer> given = List.copyOf(order);
    require(node.owner == this, "a node is another tree's");
    require(Set.copyOf(given).size() == node.fragments().size(), "a leaf leaves out a fragment");
    List<List<Affine>> near =
        given.stream()
            .map(k -> listed.get(element(node.fragments(), k, "fragment").region()))
            .toList();
    List<List<Affine>> leaf =
        apex.isPresent() ? List.of(near.stream().flatMap(List::stream).toList()) : near;
    return new Subtree<>(node.position, new PlaneTree.Leaf<>(leaf), Accuracy.EXACT);
  }

  /** The verdict on the subtree of the root. */
  public Result finish(Subtree<List<List<Affine>>> whole) {
    require(whole.position == root.position, "a subtree is out of its place");
    apex.ifPresent(point -> requireThrough(point, whole.tree));
    return new Result(this, new DomainTest(walk, first, whole.tree));
  }

  private static <L> void requireThrough(List<BigFraction> point, PlaneTree<L> tree) {
    if (tree instanceof PlaneTree.Split<L> split) {
      require(
          split.plane().evaluate(i -> element(point, i, "input")).signum() == 0,
          "a hyperplane misses the apex of the search");
      requireThrough(point, split.below());
      requireThrough(point, split.above());
    }
  }
}
