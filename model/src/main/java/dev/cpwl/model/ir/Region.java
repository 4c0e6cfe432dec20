package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/** A convex piece of a function: within all its half-spaces, each output is its affine map. */
public record Region(List<Affine> halfSpaces, List<Affine> maps) {
  public Region {
    halfSpaces = List.copyOf(halfSpaces);
    maps = List.copyOf(maps);
  }
}
