package dev.cpwl.synthesis.domain;

import dev.cpwl.synthesis.geometry.Point;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A place that no case covers.
 *
 * @param width about how far it reaches along the axis where it is widest for that axis's range
 * @param share of that range
 */
public record Crack(Point point, double width, double share) {
  /** A crack is wide past this share of an input's range. */
  public static final double WIDE = 1e-3;

  /** The widest of some. */
  public static Optional<Crack> widest(Stream<Crack> cracks) {
    return cracks.max(Comparator.comparingDouble(Crack::share));
  }
}
