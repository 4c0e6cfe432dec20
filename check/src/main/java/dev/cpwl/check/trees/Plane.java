package dev.cpwl.check.trees;

import dev.cpwl.check.polyhedra.Row;

/** A split's plane, as the forms that are at most 0 below it and above it. */
public record Plane(Row below, Row above) {
  public static Plane of(Row form) {
    return new Plane(form, form.negate());
  }

  public Row side(boolean upper) {
    return upper ? above : below;
  }
}
