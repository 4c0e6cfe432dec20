package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.trees.DomainCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Walk;
import dev.cpwl.synthesis.geometry.Multipliers;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the test of a function's domain. A union of cases that is shown to be convex is tested by
 * its outer walls, and any other by a search for the few regions that may hold the point.
 */
public final class DomainTests {
  /** Up to this many walls, or regions, are tested one after the other. */
  private static final int FEW_WALLS = 24;

  private static final int FEW_REGIONS = 4;

  /** The most steps for the plots of a convex union, times the square of the inputs. */
  private static final long WORK_FOR_SPEED = 1_000_000;

  private static final long WORK_FOR_SIZE = 20_000_000;
  private static final long WORK_PER_CASE = 64;

  private DomainTests() {}

  /** A test for a checker, which learns on the way whether the domain is convex. */
  public static DomainTest of(
      DomainCheck check, Precision precision, Optimize optimize, Budget budget) {
    Definition function = check.function();
    int inputs = function.graph().inputs();
    AdvisedCell space = Multipliers.space(inputs);
    Walk walk = new Walk(precision, Collections.nCopies(inputs, 0.0));
    if (check.parts().size() > 1) {
      long work = optimize == Optimize.SIZE ? WORK_FOR_SIZE : WORK_FOR_SPEED;
      long steps = (work + WORK_PER_CASE * check.cases().size()) / inputs / inputs;
      Hulls.propose(
          check,
          () -> Site.all(check.cases(), space, budget),
          function.crackWidths(),
          steps,
          budget);
    }
    Set<Affine> declared = Set.copyOf(function.walls());
    List<List<Affine>> parts =
        check.parts().stream()
            .map(part -> part.stream().filter(wall -> !declared.contains(wall)).toList())
            .toList();
    if (parts.size() > 1) {
      List<Site> sites = Site.all(check.parts(), space, budget);
      SiteLeaves<List<List<Affine>>> leaves =
          new SiteLeaves<>(
              FEW_REGIONS, near -> near.stream().map(site -> parts.get(site.index())).toList());
      int allowance = optimize == Optimize.SIZE ? 1 : parts.size() / (inputs <= 3 ? 1 : 4);
      return new DomainTest(walk, function.walls(), leaves.search(sites, walk, allowance, budget));
    }
    List<Affine> walls =
        Stream.concat(function.walls().stream(), parts.get(0).stream()).distinct().toList();
    List<Affine> slanted = parts.get(0).stream().filter(wall -> wall.size() > 1).toList();
    List<Affine> first =
        walls.stream().filter(wall -> wall.size() <= 1 || declared.contains(wall)).toList();
    if (slanted.size() > FEW_WALLS && optimize == Optimize.SPEED) {
      AdvisedCell box = space.cutBy(first);
      if (box.box().isBounded()) {
        return new DomainTest(walk, first, WallSearch.search(box, slanted, walk, budget));
      }
    }
    return new DomainTest(walk, walls, DomainTest.EVERYWHERE);
  }
}
