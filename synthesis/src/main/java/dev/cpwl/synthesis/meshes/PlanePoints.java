package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Line;
import dev.cpwl.check.meshes.LineSpan;
import dev.cpwl.check.meshes.Polygon;
import dev.cpwl.model.Affine;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** Points of lines and polygons. */
final class PlanePoints {
  private PlanePoints() {}

  /** The point at a position along a line. */
  static List<BigFraction> on(Line line, BigFraction position) {
    if (line.a().signum() == 0) {
      return List.of(position, BigFraction.of(line.c().negate(), line.b()));
    }
    BigInteger scale = position.getDenominator();
    BigInteger rest = line.b().multiply(position.getNumerator()).add(line.c().multiply(scale));
    return List.of(BigFraction.of(rest.negate(), line.a().multiply(scale)), position);
  }

  /** A point of the interior: the middle of the chord at right angles to the middle of an edge. */
  static List<BigFraction> inside(Polygon polygon) {
    if (polygon.edges().isEmpty()) {
      return List.of(BigFraction.ZERO, BigFraction.ZERO);
    }
    Polygon.Edge edge = polygon.edges().get(0);
    List<BigFraction> foot = on(edge.halfPlane(), middle(edge.span()));
    Affine along =
        Affine.of(
            List.of(
                BigFraction.of(edge.halfPlane().b().negate()),
                BigFraction.of(edge.halfPlane().a())),
            BigFraction.ZERO);
    Line across = Line.of(along.plus(along.evaluate(foot::get).negate()));
    return on(across, middle(polygon.chord(across, LineSpan.ALL).orElseThrow()));
  }

  private static BigFraction middle(LineSpan span) {
    Optional<BigFraction> top = span.high().value();
    return span.low()
        .value()
        .map(low -> top.map(high -> low.add(high).divide(2)).orElse(low.add(1)))
        .or(() -> top.map(high -> high.subtract(1)))
        .orElse(BigFraction.ZERO);
  }
}
