package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A case of a {@code piecewise}: where all sides are at least 0, each output is its affine map. */
record Case(List<Affine> sides, List<Affine> maps) {
  Case within(Affine side) {
    return new Case(Stream.concat(sides.stream(), Stream.of(side)).toList(), maps);
  }

  /** The same case with a form added to one output. */
  Case plus(int output, Affine change) {
    List<Affine> changed = new ArrayList<>(maps);
    changed.set(output, maps.get(output).plus(change));
    return new Case(sides, changed);
  }
}
