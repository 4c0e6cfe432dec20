package dev.cpwl.synthesis.pieces;

import dev.cpwl.synthesis.geometry.Box;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds the piece that lies across a facet, by stepping out from the facet's middle in doubles. The
 * answers are proposals: whoever acts on one checks it exactly.
 */
public final class Neighbours {
  /** Two walls face each other if the cosine between them is below this: within 8 degrees. */
  private static final double FACING = -0.99;

  /** How far off a wall a point may seem, relative to its coordinates, and still count as on it. */
  private static final double NOISE = 0x1p-44;

  /** A piece, by its index, and the wall through which it is entered. */
  public record Across(int piece, Row wall) {}

  private final List<List<Row>> walls;

  /** The walls in doubles with unit normals. */
  private final List<double[][]> planes;

  private final BoxIndex index;

  Neighbours(List<Piece> pieces, Budget budget) {
    this.walls = budget.map("finding facets", pieces.size(), i -> pieces.get(i).shape().walls());
    this.planes =
        walls.stream()
            .map(rows -> rows.stream().map(Row::estimateUnit).toArray(double[][]::new))
            .toList();
    this.index = new BoxIndex(pieces.stream().map(piece -> piece.shape().box()).toList());
  }

  public List<Row> walls(int piece) {
    return walls.get(piece);
  }

  /** The pieces whose boxes meet a box. */
  int[] near(Box box) {
    return index.meeting(box);
  }

  static boolean face(Row a, Row b) {
    return slope(a.estimateUnit(), b.estimateUnit()) < FACING;
  }

  /**
   * The first piece within a distance beyond the middle of a facet, if its wall faces that facet.
   */
  public Optional<Across> across(int piece, Row wall, Polyhedron facet, double distance) {
    double[] from = facet.estimateCentre();
    double[] normal = wall.estimateUnit();
    double noise = NOISE * Arrays.stream(from).map(Math::abs).sum();
    Optional<Across> first = Optional.empty();
    double nearest = distance + noise;
    for (int other : index.meeting(Box.at(from).grow(nearest))) {
      double[][] sides = planes.get(other);
      double enter = Double.NEGATIVE_INFINITY;
      double leave = Double.POSITIVE_INFINITY;
      int entrance = -1;
      for (int side = 0; side < sides.length && enter <= nearest && leave > 0; side++) {
        double height = slope(sides[side], from) + sides[side][from.length];
        double rate = slope(sides[side], normal);
        if (rate < FACING && height / -rate > enter) {
          enter = height / -rate;
          entrance = side;
        } else if (rate >= FACING
            && height + Math.min(rate, 0) * distance > (rate > -FACING ? -noise : noise)) {
          leave = 0;
        }
      }
      if (other != piece && entrance >= 0 && enter <= nearest && leave > 0) {
        nearest = enter;
        first = Optional.of(new Across(other, walls.get(other).get(entrance)));
      }
    }
    return first;
  }

  /** The dot product of a plane's normal with the leading entries of a vector. */
  private static double slope(double[] plane, double[] vector) {
    double sum = 0;
    for (int i = 0; i < plane.length - 1; i++) {
      sum += plane[i] * vector[i];
    }
    return sum;
  }
}
