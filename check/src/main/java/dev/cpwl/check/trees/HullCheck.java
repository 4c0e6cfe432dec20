package dev.cpwl.check.trees;

import dev.cpwl.check.pieces.Stretch;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.PlaneTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Checks that a polyhedron holds some cases, and that each of its points in the declared domain is
 * within the crack widths of one. Those points are a closed set, so the inner ones are enough.
 */
final class HullCheck {
  private static final String STAGE = "checking the domain";

  private final AdvisedCell declared;
  private final List<HalfSpace> walls;
  private final AdvisedCell whole;
  private final double[] inner;
  private final List<AdvisedCell> cases;
  private final double[] widths;
  private final Budget budget;

  HullCheck(
      Definition function,
      List<List<Affine>> cases,
      List<Affine> hull,
      AdvisedCell space,
      Budget budget) {
    this.declared = space.cutBy(function.walls());
    this.walls = space.cutBy(hull).walls();
    this.whole = declared.cut(walls);
    this.inner = whole.estimateCentre().clone();
    this.cases = budget.map(STAGE, cases.size(), i -> space.cutBy(cases.get(i)).tighten());
    this.widths = function.crackWidths().stream().mapToDouble(Numbers::roundDown).toArray();
    this.budget = budget;
  }

  boolean holds(Complex complex) {
    return isSolidAndHoldsTheCases()
        && new ComplexCheck(complex, whole, widths, budget).holds(cases, inner);
  }

  boolean holds(Plots evidence) {
    List<Optional<List<HalfSpace>>> covers =
        budget.map(STAGE, cases.size(), i -> stretched(cases.get(i), evidence.stretches().get(i)));
    List<AdvisedCell> cells = new ArrayList<>();
    divide(evidence.tree(), declared, cells);
    List<Plots.Plot> plots = evidence.tree().leaves().toList();
    return covers.stream().allMatch(Optional::isPresent)
        && isSolidAndHoldsTheCases()
        && budget.all(
            STAGE,
            plots.size(),
            i -> {
              AdvisedCell cell =
                  cells.get(i).cut(plots.get(i).walls().stream().map(walls::get).toList());
              Covering covering = new Covering(cell, true);
              covering.advance(
                  cover -> covers.get(cover).orElseThrow(),
                  plots.get(i).guide(),
                  new Budget(1, Progress.NONE));
              return covering.isDone();
            });
  }

  private boolean isSolidAndHoldsTheCases() {
    return Box.inside(inner, whole.walls(), whole.zero()).isPresent()
        && budget.all(STAGE, cases.size(), i -> walls.stream().allMatch(cases.get(i)::implies));
  }

  /** The walls of a case once they are pushed out, if it stays within the widths. */
  private Optional<List<HalfSpace>> stretched(AdvisedCell cell, List<Double> stretch) {
    double[] offsets = stretch.stream().mapToDouble(x -> x).toArray();
    boolean near =
        stretch.stream().allMatch(offset -> offset == 0)
            || Stretch.fits(offsets, Stretch.room(cell, widths));
    return Optional.of(
            IntStream.range(0, cell.walls().size())
                .mapToObj(j -> new HalfSpace(cell.walls().get(j).row(), offsets[j], false))
                .toList())
        .filter(pushed -> near);
  }

  private static void divide(
      PlaneTree<Plots.Plot> tree, AdvisedCell cell, List<AdvisedCell> cells) {
    if (tree instanceof PlaneTree.Split<Plots.Plot> split) {
      HalfSpace below = HalfSpace.of(cell.formOf(split.plane()));
      divide(split.below(), cell.cut(below), cells);
      divide(split.above(), cell.cut(below.complement()), cells);
    } else {
      cells.add(cell);
    }
  }
}
