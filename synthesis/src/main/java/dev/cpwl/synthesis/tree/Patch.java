package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.Plane;
import dev.cpwl.check.trees.Sides;
import java.util.List;

/**
 * The part of a site that reaches a cell of the search, by a rule of the checker's.
 *
 * @param weight how often it is sought; 0 for a sliver along a plane, which guides no choice
 * @param stray whether its points may come here by rounding alone, and so may be off by the drift
 */
record Patch(Site site, Sides sides, AdvisedCell cell, Cloud cloud, double weight, boolean stray) {
  /** A part that is guessed to hold less than this share of a patch is a sliver. */
  private static final double SLIVER = 0x1p-24;

  /** The weight of a part that no point of the cloud shows, as a share of the whole. */
  private static final double UNSEEN = 0x1p-10;

  /** Rounding has no bound on an unbounded site, so its walls move by this many times the doubt. */
  private static final double UNBOUNDED_PUSH = 0x1p24;

  static Patch of(Site site, Sides sides, double weight, boolean stray) {
    return new Patch(site, sides, site.cell().cut(List.of()), site.cloud(), weight, stray);
  }

  /** Adds its parts to the sides of a plane that they reach. */
  void split(Plane plane, List<Patch> below, List<Patch> above) {
    Cloud known = cloud;
    for (boolean upper : new boolean[] {false, true}) {
      Row beyond = plane.side(!upper);
      if (!known.passes(beyond) && !grazes(beyond)) {
        if (!sides.reaches(cell, plane, upper)) {
          (upper ? below : above).add(this);
          return;
        }
        known =
            known.size() > 0 && holds(cell.estimatePoint())
                ? known.with(cell.estimatePoint())
                : known;
      }
    }
    double share = known.shareAbove(plane.below());
    below.add(part(plane, false, known, 1 - share));
    above.add(part(plane, true, known, share));
  }

  /** Whether a point of its cloud is within rounding of a plane, as a mesh's corners are. */
  private boolean grazes(Row plane) {
    return sides instanceof Sides.Grown grown
        && cloud.comesWithin(plane, grown.growth(plane::image) / 2);
  }

  /** A search on a sliver can end far outside it, and that point would veto every leaf. */
  private boolean holds(double[] point) {
    return cell.walls().stream()
        .allMatch(wall -> wall.row().estimateAt(point) <= wall.offset() + cloud.doubt(wall.row()));
  }

  private Patch part(Plane plane, boolean above, Cloud known, double share) {
    boolean counts = share > SLIVER || sides == Sides.Exact.OPEN;
    return new Patch(
        site,
        sides,
        sides.part(cell, plane, above),
        known.clip(plane.side(above)),
        counts ? weight * (share > UNSEEN ? share : UNSEEN) : 0,
        stray);
  }

  /** A wall of its site, moved so far out that rounding takes no point of it across. */
  Row pushed(Row wall) {
    double push =
        sides instanceof Sides.Grown grown
            ? 2 * grown.growth(wall::image)
            : sides == Sides.Exact.CLOSED ? UNBOUNDED_PUSH * cloud.doubt(wall) : 0;
    return Double.isFinite(push) ? new HalfSpace(wall, push, false).exact() : wall;
  }

  /** The same with no cloud, so that every question about it is put to the checker's kernel. */
  Patch blind() {
    return new Patch(site, sides, cell, cloud.emptied(), weight, stray);
  }

  /** True only if {@code a - b <= slack} all over it. */
  boolean isAtMost(Row a, Row b, double slack) {
    return (isRough(slack) ? cell.roughCeiling(a, b, slack) : cell.ceiling(a, b, slack)) <= slack;
  }

  /** Whether a claim that doubles cannot show is given up, rather than tried in integers. */
  boolean isRough(double slack) {
    return slack > 0 && !cloud.isBlind() && cell.box().isBounded();
  }
}
