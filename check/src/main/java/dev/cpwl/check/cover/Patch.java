package dev.cpwl.check.cover;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Errors;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A polyhedron that is near the closure of a source cell by its very construction, so that it needs
 * no linear program.
 */
public final class Patch {
  private final Cell source;
  private final Cell cell;

  /** Each point has a move into the source that is at most this long along each axis. */
  private final double[] extent;

  /** The semi-axes of an ellipsoid that holds those moves too. */
  private final Optional<List<BigFraction>> radii;

  private Patch(Cell source, Cell cell, double[] extent, Optional<List<BigFraction>> radii) {
    this.source = source;
    this.cell = cell;
    this.extent = extent;
    this.radii = radii;
  }

  /**
   * A cell whose half-spaces have new offsets. If none moves by more than a share s of its height
   * over an inner point, the result lies in the cell enlarged about that point by 1 + s. So it is
   * within s times the cell's reach from the point, however sharp the corners are. A shift of the
   * whole cell moves its half-spaces for free, and adds only its own length.
   *
   * @param centre strictly inside the cell, unless no half-space moves out
   */
  public static Patch enlargement(Cell source, double[] centre, double[] shift, double[] offsets) {
    int n = source.dimension();
    List<HalfSpace> sides = source.halfSpaces();
    require(
        centre.length == n && shift.length == n && offsets.length == sides.size(),
        "an enlargement does not fit");
    Box point = Box.at(centre);
    double[] back = Arrays.stream(shift).map(x -> -x).toArray();
    require(Arrays.stream(back).allMatch(Double::isFinite), "a shift is not finite");
    List<HalfSpace> moved = new ArrayList<>();
    double share = 0;
    for (HalfSpace side : sides) {
      HalfSpace pushed = new HalfSpace(side.row(), offsets[moved.size()], false);
      moved.add(pushed);
      double rise = rise(side.row(), back);
      double offset = rise == 0 ? pushed.offset() : Math.nextUp(pushed.offset() + rise);
      if (!(offset <= side.offset())) {
        double height = Math.nextDown(side.offset() - point.ceiling(side.row(), source.zero()));
        share = Math.max(share, Math.nextUp(Math.nextUp(offset - side.offset()) / height));
        require(height > 0 && share > 0, "the centre of an enlargement is outside its cell");
      }
    }
    require(
        share == 0 || point.isInside(sides), "the centre of an enlargement is outside its cell");
    double[] extent = new double[n];
    for (int i = 0; i < n; i++) {
      double reach =
          Math.max(source.box().high(i) - point.low(i), point.low(i) - source.box().low(i));
      extent[i] = Errors.add(Math.abs(back[i]), Errors.multiply(share, Math.nextUp(reach)));
    }
    return new Patch(source, Cell.space(n).cut(moved), extent, Optional.empty());
  }

  /** The same with no shift. */
  public static Patch enlargement(Cell source, double[] centre, double[] offsets) {
    return enlargement(source, centre, new double[source.dimension()], offsets);
  }

  /** An upper bound on how much a row rises over a move. */
  public static double rise(Row row, double[] move) {
    double sum = 0;
    double size = 0;
    for (int i = 0; i < move.length; i++) {
      if (move[i] != 0 && row.image(i) != 0) {
        sum += row.image(i) * move[i];
        size += Math.abs(row.image(i) * move[i]) + Double.MIN_NORMAL;
      }
    }
    // In parts of 2^53: 4 for an image, 1 to multiply, 1 a term to add, and 3 to apply the bound.
    return sum + size * (move.length + 8) * 0x1p-53;
  }

  /**
   * The points that an affine step takes into a cell, while the step stays in some ranges and in an
   * ellipsoid. A square is below its chord between the ends of a range, so the sum of the chords
   * stands for the ellipsoid.
   *
   * @param radii the ellipsoid's semi-axes; the step is 0 along an axis whose radius is
   */
  public static Patch step(
      Cell source, List<Affine> step, List<Interval> ranges, List<BigFraction> radii) {
    int n = source.dimension();
    List<Affine> moves = List.copyOf(step);
    List<Interval> bounds = List.copyOf(ranges);
    List<BigFraction> axes = List.copyOf(radii);
    require(moves.size() == n && bounds.size() == n && axes.size() == n, "a step does not fit");
    require(
        bounds.stream().allMatch(Interval::isBounded)
            && axes.stream().allMatch(r -> r.signum() >= 0),
        "a step has no bound");
    moves.stream().flatMapToInt(Affine::variables).forEach(i -> Rejection.index(i, n, "variable"));
    List<Affine> forms = new ArrayList<>();
    Affine.Sum chords = Affine.sum().add(BigFraction.ONE.negate());
    double[] extent = new double[n];
    for (int i = 0; i < n; i++) {
      Affine move = moves.get(i);
      if (axes.get(i).signum() == 0) {
        forms.addAll(List.of(move, move.negate()));
      } else {
        BigFraction low = bounds.get(i).low().orElseThrow();
        BigFraction high = bounds.get(i).high().orElseThrow();
        require(low.compareTo(high) <= 0, "a step has no bound");
        forms.addAll(bounds.get(i).halfSpacesOf(move));
        chords.add(
            axes.get(i).pow(-2), move.times(low.add(high)).plus(low.multiply(high).negate()));
        extent[i] = Numbers.roundUp(Numbers.max(high, low.negate()));
      }
    }
    forms.add(chords.build());
    forms.addAll(landing(source, moves));
    return new Patch(source, Cell.space(n).cutBy(forms), extent, Optional.of(axes));
  }

  /** Forms that are all at most 0 just where a step lands in the closure of a cell. */
  public static List<Affine> landing(Cell target, List<Affine> step) {
    return target.halfSpaces().stream()
        .map(side -> side.toAffine().substitute(i -> step.get(i).plus(Affine.ofVariable(i))))
        .toList();
  }

  public Cell source() {
    return source;
  }

  public Cell cell() {
    return cell;
  }

  /** How far its points may be from the source, with each axis measured in a width. */
  double distance(List<BigFraction> widths, double[] roundedDown) {
    require(widths.size() == extent.length, "a patch has another dimension than its region");
    double inEllipsoid =
        radii
            .map(
                axes ->
                    IntStream.range(0, extent.length)
                        .mapToDouble(i -> ratio(axes.get(i), widths.get(i)))
                        .reduce(0, Math::max))
            .orElse(Double.POSITIVE_INFINITY);
    return Math.min(inEllipsoid, length(extent, roundedDown));
  }

  private static double ratio(BigFraction radius, BigFraction width) {
    if (radius.signum() == 0) {
      return 0;
    }
    return width.signum() > 0 ? Numbers.roundUp(radius.divide(width)) : Double.POSITIVE_INFINITY;
  }

  /** An upper bound on the Euclidean length of a move, with each axis measured in a width. */
  static double length(double[] move, double[] widths) {
    double square = 0;
    for (int i = 0; i < move.length; i++) {
      double length = move[i] == 0 ? 0 : Math.nextUp(move[i] / widths[i]);
      square = Errors.add(square, Errors.multiply(length, length));
    }
    return square == 0 ? 0 : Math.nextUp(Math.sqrt(square));
  }
}
