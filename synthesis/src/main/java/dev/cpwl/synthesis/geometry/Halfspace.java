package dev.cpwl.synthesis.geometry;

/** The points where a row is below 0, or at 0 too unless it is strict. */
public record Halfspace(Row row, boolean strict) {
  public static Halfspace closed(Row row) {
    return new Halfspace(row, false);
  }

  public Halfspace complement() {
    return new Halfspace(row.negate(), !strict);
  }

  public boolean contains(Point point) {
    return row.signAt(point) < (strict ? 0 : 1);
  }
}
