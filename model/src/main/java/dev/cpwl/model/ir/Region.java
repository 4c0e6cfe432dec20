package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/** A convex piece of a function: where all walls are at most 0, each output is its law. */
public record Region(List<Affine> halfSpaces, List<Affine> maps) {
  public Region {
    halfSpaces = List.copyOf(halfSpaces);
    maps = List.copyOf(maps);
  }
}
