package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.model.ir.ValueTree.Accuracy;
import dev.cpwl.model.ir.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Checks a value tree node by node. At a leaf, the lattice form is bounded against the affine map
 * of every fragment, at each {@link Growth}:
 *
 * <ul>
 *   <li>With none, the bound must be within the tolerance.
 *   <li>The bound with rounding holds for every walk. If it is past the tolerance, it is the drift.
 *   <li>A point x in a crack is within reach of a point p of some region, so p is in a fragment at
 *       the leaf of x, at the widest growth. The leaf's form is continuous, so its value at x is
 *       off the function's at p by that bound plus its Lipschitz constant times the reach.
 * </ul>
 *
 * <p>On an unbounded domain rounding has no bound. The cells are then closed, and not grown by it.
 */
public final class ValueTreeCheck {
  /** A tree that has passed. */
  public static final class Result {
    private final TreeGoal goal;
    private final ValueTree tree;
    private final Accuracy accuracy;

    private Result(TreeGoal goal, ValueTree tree, Accuracy accuracy) {
      this.goal = goal;
      this.tree = tree;
      this.accuracy = accuracy;
    }

    public TreeGoal goal() {
      return goal;
    }

    public ValueTree tree() {
      return tree;
    }

    public Accuracy accuracy() {
      return accuracy;
    }
  }

  private final TreeGoal goal;
  private final Walk walk;
  private final List<ValueTree.Clamp> clamps;
  private final List<List<Row>> floors;
  private final List<List<Row>> ceilings;

  /** The growth at which the tolerance must hold. */
  private final Growth strict;

  private final BspNode root;

  public ValueTreeCheck(TreeGoal goal, Walk walk, List<ValueTree.Clamp> clamps, Budget budget) {
    this.goal = goal;
    this.walk = walk;
    this.clamps = List.copyOf(clamps);
    require(walk.inputs() == goal.inputs(), "a walk has other inputs than its regions");
    require(this.clamps.size() == goal.outputs(), "an output has no clamp");
    this.floors = this.clamps.stream().map(clamp -> rowsOf(clamp.floors())).toList();
    this.ceilings = this.clamps.stream().map(clamp -> rowsOf(clamp.ceilings())).toList();
    this.strict = goal.isBounded() ? Growth.NONE : Growth.ROUNDING;
    this.root =
        new BspNode(
            this,
            budget.map(
                "building the search",
                goal.cells().size(),
                i -> new Fragment(i, goal.cells().get(i), goal.margins(i, walk), strict)));
  }

  private List<Row> rowsOf(List<Affine> forms) {
    return forms.stream().map(form -> Row.of(form, goal.inputs())).toList();
  }

  public BspNode root() {
    return root;
  }

  /** All that a leaf computes for an output: each term with the ceilings, and then the floors. */
  public LatticeForm clamped(int output, List<List<Row>> terms) {
    List<List<Row>> all = new ArrayList<>();
    for (List<Row> term : terms) {
      List<Row> members = new ArrayList<>(term);
      members.addAll(element(ceilings, output, "output"));
      all.add(members);
    }
    element(floors, output, "output").forEach(floor -> all.add(List.of(floor)));
    return LatticeForm.of(all);
  }

  /** Ends the tree at a node, given a lattice form for each output. */
  public Subtree<List<Lattice>> leaf(BspNode node, List<LeafProof> outputs) {
    List<LeafProof> given = List.copyOf(outputs);
    require(node.owner == this, "a node is another tree's");
    require(given.size() == goal.outputs(), "a leaf has other outputs");
    List<Lattice> lattices = new ArrayList<>();
    Accuracy worst = Accuracy.EXACT;
    for (int output = 0; output < given.size(); output++) {
      LeafProof proof = given.get(output);
      require(proof.distances().size() == node.fragments().size(), "a leaf leaves out a fragment");
      LatticeForm form = clamped(output, proof.terms());
      double[] slopes = steepestSlopes(form);
      for (int k = 0; k < node.fragments().size(); k++) {
        Fragment fragment = node.fragments().get(k);
        Row map = goal.map(fragment.region(), output);
        worst = worst.max(accuracy(form, slopes, fragment, map, proof.distances().get(k)));
      }
      lattices.add(
          new Lattice(
              proof.terms().stream()
                  .map(term -> term.stream().map(Row::toAffine).toList())
                  .toList()));
    }
    return new Subtree<>(node.position, new PlaneTree.Leaf<>(List.copyOf(lattices)), worst);
  }

  /** For each input, the largest size of a member's weight. */
  private double[] steepestSlopes(LatticeForm form) {
    double[] slopes = new double[goal.inputs()];
    for (int node = 0; node < form.size(); node++) {
      if (form.isMember(node)) {
        Row member = form.member(node);
        require(member.dimension() == slopes.length, "a leaf has other inputs than its tree");
        Arrays.setAll(slopes, i -> Math.max(slopes[i], Math.abs(member.image(i))));
      }
    }
    return slopes;
  }

  /** A bound at one growth holds at the narrower ones too, so most fragments take only one. */
  private Accuracy accuracy(
      LatticeForm form, double[] slopes, Fragment fragment, Row map, LatticeProof proof) {
    Margins margins = fragment.margins();
    double bound = form.distance(fragment.cell(Growth.CRACKS), map, proof);
    double cracks = 0;
    if (margins.widest() == Growth.CRACKS) {
      cracks = Math.nextUp(bound + margins.changeOverCracks(i -> slopes[i]));
      if (fragment.least() == Growth.CRACKS) {
        return new Accuracy(0, 0, cracks);
      }
      if (bound > goal.tolerance()) {
        bound = Math.min(bound, form.distance(fragment.cell(Growth.ROUNDING), map, proof));
      }
    }
    if (bound <= goal.tolerance()) {
      return new Accuracy(bound, 0, cracks);
    }
    double error =
        fragment.least() == strict ? form.distance(fragment.cell(strict), map, proof) : 0;
    require(error <= goal.tolerance(), "a leaf of the tree is not the function on its cell");
    return new Accuracy(error, bound, cracks);
  }

  /** The verdict on the subtree of the root. */
  public Result finish(Subtree<List<Lattice>> whole) {
    require(whole.position == root.position, "a subtree is out of its place");
    Accuracy unbounded = new Accuracy(0, Double.POSITIVE_INFINITY, 0);
    return new Result(
        goal,
        new ValueTree(walk, whole.tree, clamps),
        goal.isBounded() ? whole.accuracy : whole.accuracy.max(unbounded));
  }
}
