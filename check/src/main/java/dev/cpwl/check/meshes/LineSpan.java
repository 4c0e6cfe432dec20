package dev.cpwl.check.meshes;

import java.util.Optional;

/** A segment, a ray or all of a line. It is never a single point. */
public record LineSpan(LinePosition low, LinePosition high) {
  public static final LineSpan ALL = new LineSpan(LinePosition.BOTTOM, LinePosition.TOP);

  Optional<LineSpan> below(LinePosition end) {
    return low.compare(end) >= 0
        ? Optional.empty()
        : Optional.of(high.compare(end) <= 0 ? this : new LineSpan(low, end));
  }

  Optional<LineSpan> above(LinePosition end) {
    return high.compare(end) <= 0
        ? Optional.empty()
        : Optional.of(low.compare(end) >= 0 ? this : new LineSpan(end, high));
  }
}
