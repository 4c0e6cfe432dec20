package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The points where a row is below a finite offset, or at it too unless the inequality is strict.
 */
public record HalfSpace(Row row, double offset, boolean strict) {
  public HalfSpace {
    require(Double.isFinite(offset), "a half-space has no finite offset");
  }

  /** Where a row is at most 0. */
  public static HalfSpace of(Row row) {
    return new HalfSpace(row, 0, false);
  }

  public HalfSpace(Row row, boolean strict) {
    this(row, 0, strict);
  }

  /** The same points, with the offset moved into the row. */
  public HalfSpace withoutOffset() {
    return offset == 0 ? this : new HalfSpace(exact(), strict);
  }

  public HalfSpace complement() {
    return new HalfSpace(row.negate(), -offset, !strict);
  }

  /** The row less the offset. */
  public Row exact() {
    return offset == 0
        ? row
        : row.minus(Row.of(Affine.of(BigFraction.from(offset)), row.dimension()));
  }

  /** The same, in fractions. */
  public Affine toAffine() {
    return offset == 0 ? row.toAffine() : row.toAffine().plus(BigFraction.from(-offset));
  }

  /** Whether it has the same row as another, entry for entry, and is at least as tight. */
  public boolean repeats(HalfSpace other) {
    return offset <= other.offset && (strict || !other.strict) && row.repeats(other.row);
  }
}
