package dev.cpwl.report;

import dev.cpwl.model.ir.Region;
import java.util.List;
import java.util.stream.Stream;

/**
 * A convex part of the domain in doubles, with an affine map per output if it is one of the pieces.
 */
record Area(List<RoundedForm> halfSpaces, List<RoundedForm> maps) {
  /** A region within the half-spaces of a domain. */
  static Area of(Region region, List<RoundedForm> domain) {
    return new Area(
        Stream.concat(RoundedForm.all(region.halfSpaces()).stream(), domain.stream()).toList(),
        RoundedForm.all(region.maps()));
  }

  boolean surrounds(double[] point) {
    return halfSpaces.stream().allMatch(halfSpace -> halfSpace.at(point) <= 0);
  }
}
