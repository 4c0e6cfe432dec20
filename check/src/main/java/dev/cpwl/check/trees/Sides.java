package dev.cpwl.check.trees;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.ir.Walk;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** A rule for the part of a cell that goes to each side of a plane. */
public sealed interface Sides {
  /** False only if no point of the cell goes to that side. Below is asked about first. */
  boolean reaches(AdvisedCell cell, Plane plane, boolean above);

  /** A cell that holds all the points of a cell that go to that side. */
  AdvisedCell part(AdvisedCell cell, Plane plane, boolean above);

  /** The rules of exact arithmetic. */
  enum Exact implements Sides {
    /** A point on the plane goes both ways. */
    CLOSED,

    /** A cell that only touches the plane stays on its side. A flat one within it goes above. */
    OPEN;

    @Override
    public boolean reaches(AdvisedCell cell, Plane plane, boolean above) {
      return !cell.implies(new HalfSpace(plane.side(!above), 0, this == CLOSED));
    }

    @Override
    public AdvisedCell part(AdvisedCell cell, Plane plane, boolean above) {
      return cell.cut(HalfSpace.of(plane.side(above)));
    }
  }

  /** The rule of a rounded walk: a point that is near a plane may go either way. */
  final class Grown implements Sides {
    private final Walk walk;
    private final double[] sizes;

    private Grown(Walk walk, double[] sizes) {
      this.walk = walk;
      this.sizes = sizes;
    }

    /** The rule for the points of a box. Its growth is infinite if a sum may overflow there. */
    public static Grown of(Walk walk, Box box) {
      double[] sizes = new double[walk.inputs()];
      for (int i = 0; i < sizes.length; i++) {
        double origin = walk.origin().get(i);
        double low = box.low(i) / origin;
        double high = box.high(i) / origin;
        // Sterbenz's lemma makes x - origin exact.
        if (origin != 0 && !(Math.min(low, high) > 0.5 && Math.max(low, high) < 2)) {
          throw new Rejection("the tree's origin is too far from input " + i);
        }
        sizes[i] = Math.nextUp(Math.max(box.high(i) - origin, origin - box.low(i)));
      }
      return new Grown(walk, sizes);
    }

    /** The rule with some times the growth. */
    public Grown times(double factor) {
      return new Grown(walk, Arrays.stream(sizes).map(size -> factor * size).toArray());
    }

    /** How far rounding can take a sum with some weights. */
    public double growth(IntToDoubleFunction weights) {
      return walk.growth(weights, sizes);
    }

    @Override
    public boolean reaches(AdvisedCell cell, Plane plane, boolean above) {
      double limit = Math.nextDown(-growth(plane.below()::image));
      Row away = plane.side(!above);
      // To say yes needs no proof, so the centre often spares a search.
      return Double.isInfinite(limit)
          || !(cell.box().ceiling(away, cell.zero()) <= limit
              || (away.estimateAt(cell.estimateCentre()) < 0
                  && cell.roughCeiling(away, cell.zero()) <= limit));
    }

    @Override
    public AdvisedCell part(AdvisedCell cell, Plane plane, boolean above) {
      double offset = growth(plane.below()::image);
      return Double.isInfinite(offset)
          ? cell
          : cell.cut(new HalfSpace(plane.side(above), offset, false));
    }
  }
}
