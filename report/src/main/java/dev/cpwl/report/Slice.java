package dev.cpwl.report;

import java.util.ArrayList;
import java.util.List;

/**
 * The line or plane through a point on which one or two inputs vary.
 *
 * @param across the input on the horizontal axis
 * @param up the input on the vertical axis, or {@link #NONE} for a line
 */
record Slice(List<Double> anchor, int across, int up) {
  static final int NONE = -1;

  /** A solver's facet that is parallel to the slice is tilted by noise of about this size. */
  private static final double NOISE = 1e-10;

  private static final int NAMED_INPUTS = 6;

  boolean isLine() {
    return up == NONE;
  }

  PicturePoint origin() {
    return new PicturePoint(anchor.get(across), isLine() ? 0 : anchor.get(up));
  }

  /** The inputs at a point of the slice. */
  double[] inputs(PicturePoint point) {
    double[] inputs = anchor.stream().mapToDouble(value -> value).toArray();
    inputs[across] = point.x();
    if (!isLine()) {
      inputs[up] = point.y();
    }
    return inputs;
  }

  SliceForm restrict(RoundedForm form) {
    return new SliceForm(
        form.weightOf(across), form.weightOf(up), form.at(inputs(new PicturePoint(0, 0))));
  }

  /** The cells of the parts that no half-space parallel to the slice shuts out. */
  List<Section> cut(List<Area> parts) {
    List<Section> cells = new ArrayList<>();
    for (Area part : parts) {
      List<SliceForm> halfSpaces = part.halfSpaces().stream().map(this::halfSpace).toList();
      if (halfSpaces.stream().noneMatch(halfSpace -> halfSpace.isLevel() && halfSpace.c() > 0)) {
        cells.add(
            new Section(
                halfSpaces.stream().filter(halfSpace -> !halfSpace.isLevel()).toList(),
                part.maps().stream().map(this::restrict).toList()));
      }
    }
    return cells;
  }

  private SliceForm halfSpace(RoundedForm form) {
    SliceForm plane = restrict(form);
    double noise = NOISE * form.norm();
    return StrictMath.hypot(plane.a(), plane.b()) < noise
        ? new SliceForm(0, 0, plane.c() - noise)
        : plane;
  }

  /** The values at which the other free inputs are held, such as {@code z = 0, w = 1}. */
  String held(List<String> names, List<Integer> free) {
    List<Integer> others = free.stream().filter(i -> i != across && i != up).toList();
    if (others.size() > 2 && others.stream().map(anchor::get).distinct().count() == 1) {
      return Text.rounded(anchor.get(others.get(0)), 12) + " for the rest";
    }
    return Text.some(
        others.stream().map(i -> names.get(i) + " = " + Text.rounded(anchor.get(i), 12)).toList(),
        NAMED_INPUTS);
  }
}
