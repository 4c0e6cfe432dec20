package dev.cpwl.report;

import java.util.List;
import java.util.Optional;

/** What a slice sees of a region: its half-spaces, and an affine map per output if it has them. */
record Section(List<SliceForm> halfSpaces, List<SliceForm> maps) {
  /** The corners of the part within a window; none if that part has no area. */
  List<PicturePoint> corners(Window window) {
    List<PicturePoint> polygon = window.corners();
    for (SliceForm halfSpace : halfSpaces) {
      polygon = halfSpace.clip(polygon);
    }
    return polygon.size() < 3 ? List.of() : polygon;
  }

  boolean holds(PicturePoint point) {
    return halfSpaces.stream().allMatch(halfSpace -> halfSpace.at(point) <= 0);
  }

  /** What a horizontal line sees of the half-spaces. */
  Section atHeight(double y) {
    return new Section(
        halfSpaces.stream()
            .map(halfSpace -> new SliceForm(halfSpace.a(), 0, halfSpace.b() * y + halfSpace.c()))
            .toList(),
        List.of());
  }

  /** On a slice along one input, the stretch within a range; empty if it has no length. */
  Optional<AxisRange> stretch(AxisRange range) {
    double low = range.low();
    double high = range.high();
    for (SliceForm halfSpace : halfSpaces) {
      if (halfSpace.a() > 0) {
        high = Math.min(high, -halfSpace.c() / halfSpace.a());
      } else if (halfSpace.a() < 0) {
        low = Math.max(low, -halfSpace.c() / halfSpace.a());
      } else if (halfSpace.c() > 0) {
        return Optional.empty();
      }
    }
    return low < high ? Optional.of(new AxisRange(low, high)) : Optional.empty();
  }
}
