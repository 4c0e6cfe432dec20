package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/** A convex piece of a function: where all walls are at most 0, each output is its law. */
public record Region(List<Affine> walls, List<Affine> laws) {
  public Region {
    walls = List.copyOf(walls);
    laws = List.copyOf(laws);
  }
}
