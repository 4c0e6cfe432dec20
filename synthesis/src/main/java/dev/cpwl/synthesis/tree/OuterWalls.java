package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the walls of some cases that hold all of the cases, once they are pushed out by a part of
 * the crack widths. If the union is convex up to its cracks, these are its facets.
 */
final class OuterWalls {
  /** A wall may be pushed out by this share of the crack widths. */
  private static final double PUSH = 0.25;

  /** Values within this share of their terms' sizes are taken to be the same. */
  private static final double NOISE = 0x1p-46;

  /** An outer wall, and the cases that come near it. */
  record Outer(Affine wall, BitSet near) {}

  private final List<Site> cases;
  private final double[] widths;
  private final Budget budget;

  /** The cases whose clouds have been beyond a wall, the latest first. */
  private final List<Site> refuters = new ArrayList<>();

  OuterWalls(List<Site> cases, double[] widths, Budget budget) {
    this.cases = cases;
    this.widths = widths;
    this.budget = budget;
  }

  /**
   * The outer walls; empty if there seem to be more than a limit.
   *
   * @param rooms for each case, the share by which it can be enlarged within the crack widths
   */
  Optional<List<Outer>> find(double[] rooms, int most) {
    List<Row> found = new ArrayList<>();
    // The wall of a case with more room stands for those of its thinner neighbours.
    for (Site site :
        cases.stream().sorted(Comparator.comparingDouble(any -> -rooms[any.index()])).toList()) {
      for (Row wall : site.walls()) {
        budget.check();
        if (!isPassed(wall, refuters)
            && found.stream().noneMatch(known -> standsFor(known, wall, site, rooms[site.index()]))
            && !isPassed(wall, cases)) {
          found.add(wall);
        }
      }
      if (found.size() > most) {
        return Optional.empty();
      }
    }
    List<AdvisedCell> cells = cases.stream().map(site -> site.cell().cut(List.of())).toList();
    List<double[]> heights =
        budget.map(
            "finding the outer walls",
            cells.size(),
            i -> found.stream().mapToDouble(wall -> height(wall, cells.get(i))).toArray());
    return Optional.of(
        IntStream.range(0, found.size())
            .mapToObj(
                k -> outer(found.get(k), heights.stream().mapToDouble(row -> row[k]).toArray()))
            .flatMap(Optional::stream)
            .toList());
  }

  private boolean isPassed(Row wall, List<Site> sites) {
    double push = PUSH * across(wall);
    for (int i = 0; i < sites.size(); i++) {
      Site site = sites.get(i);
      if (site.cloud().passes(wall, site.cell().zero(), push)) {
        int place = refuters.indexOf(site);
        if (place < 0) {
          refuters.add(0, site);
        } else {
          Collections.swap(refuters, place, place / 2);
        }
        return true;
      }
    }
    return false;
  }

  /** How much a form can change within the crack widths. */
  private double across(Row form) {
    double square = 0;
    for (int i = 0; i < widths.length; i++) {
      square += form.image(i) * widths[i] * form.image(i) * widths[i];
    }
    return Math.sqrt(square);
  }

  /** Whether a known wall is so near a case's wall that the case's room makes up for it. */
  private boolean standsFor(Row known, Row wall, Site site, double room) {
    int largest = 0;
    for (int i = 0; i < widths.length; i++) {
      largest = Math.abs(wall.image(i)) > Math.abs(wall.image(largest)) ? i : largest;
    }
    double scale = wall.image(largest) / known.image(largest);
    double gap = Math.abs(wall.image(widths.length) - scale * known.image(widths.length));
    double size = Math.abs(wall.image(widths.length));
    double depth = 0;
    for (int k = 0; k < site.cloud().size(); k++) {
      depth = Math.max(depth, -wall.estimateAt(site.cloud().point(k)));
    }
    for (int i = 0; i < widths.length; i++) {
      Box box = site.cell().box();
      double reach = box.isBounded() ? Math.max(box.high(i), -box.low(i)) : 1;
      gap += Math.abs(wall.image(i) - scale * known.image(i)) * reach;
      size += Math.abs(wall.image(i)) * reach;
    }
    return scale > 0 && gap <= Math.max(room * depth / (4 * widths.length), NOISE * size);
  }

  /** A bound on a wall over a case. With no room for a push, it is exact where it is about 0. */
  private double height(Row wall, AdvisedCell cell) {
    double push = across(wall);
    double height = cell.roughCeiling(wall, cell.zero(), Math.nextDown(-push));
    return height > PUSH * push && cell.implies(HalfSpace.of(wall)) ? 0 : height;
  }

  private Optional<Outer> outer(Row wall, double[] heights) {
    double push = across(wall);
    double highest = 0;
    BitSet near = new BitSet();
    for (int i = 0; i < heights.length; i++) {
      highest = Math.max(highest, heights[i]);
      near.set(i, heights[i] >= -push);
    }
    // Twice the height keeps the checker's own bounds clear of a tie.
    return highest <= PUSH * push
        ? Optional.of(new Outer(wall.toAffine().plus(BigFraction.from(-2 * highest)), near))
        : Optional.empty();
  }
}
