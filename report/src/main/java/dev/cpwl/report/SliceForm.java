package dev.cpwl.report;

import java.util.ArrayList;
import java.util.List;

/**
 * The affine form {@code a x + b y + c} on a slice. As a half-space, it keeps where it is at most
 * 0.
 */
record SliceForm(double a, double b, double c) {
  double at(PicturePoint point) {
    return a * point.x() + b * point.y() + c;
  }

  boolean isLevel() {
    return a == 0 && b == 0;
  }

  /** The point nearest the origin where the form is 0. */
  PicturePoint foot() {
    double norm = StrictMath.hypot(a, b);
    return new PicturePoint(-(c / norm) * (a / norm), -(c / norm) * (b / norm));
  }

  /**
   * The part of a convex polygon that is inside this half-space (Sutherland and Hodgman's step).
   */
  List<PicturePoint> clip(List<PicturePoint> polygon) {
    List<PicturePoint> kept = new ArrayList<>();
    for (int corner = 0; corner < polygon.size(); corner++) {
      PicturePoint from = polygon.get(corner);
      PicturePoint to = polygon.get((corner + 1) % polygon.size());
      double start = at(from);
      double end = at(to);
      if (start <= 0) {
        kept.add(from);
      }
      if (Math.signum(start) * Math.signum(end) < 0) {
        double t = start / (start - end);
        kept.add(
            new PicturePoint(
                from.x() + t * (to.x() - from.x()), from.y() + t * (to.y() - from.y())));
      }
    }
    return kept;
  }
}
