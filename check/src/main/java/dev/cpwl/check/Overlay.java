package dev.cpwl.check;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.BoxIndex;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Bounds the difference of two functions by their pieces. A point where both have a value is in a
 * piece of each that gives that value. On the intersection of two pieces the difference is affine,
 * and two pieces whose boxes are apart have none.
 */
public final class Overlay {
  private static final String EXCEEDS = "a difference leaves its range";

  /** The intersection of a piece of each function, and the two functions' maps there. */
  public record Pair(int other, Cell cell, List<Row> first, List<Row> second) {}

  /** The proof that the differences stay in some ranges on one piece of the first function. */
  public static final class Part {
    private final Overlay overlay;
    private final int piece;
    private final Optional<List<Interval>> ranges;

    private Part(Overlay overlay, int piece, Optional<List<Interval>> ranges) {
      this.overlay = overlay;
      this.piece = piece;
      this.ranges = ranges;
    }
  }

  private final int outputs;
  private final List<Pieces.Piece> first;
  private final List<Pieces.Piece> second;
  private final List<List<Row>> secondRows;
  private final BoxIndex index;

  private Overlay(Pieces first, List<Pieces.Piece> second) {
    this.outputs = first.scope.results.size();
    this.first = first.ofFunction();
    this.second = second;
    this.secondRows = second.stream().map(Overlay::rowsOf).toList();
    this.index = new BoxIndex(second.stream().map(piece -> piece.cell().box()).toList());
  }

  /** One function less another. */
  public static Overlay of(Pieces first, Pieces second) {
    require(
        first.scope.frontier.size() == second.scope.frontier.size()
            && first.scope.results.size() == second.scope.results.size(),
        "two functions have different shapes");
    return new Overlay(first, second.ofFunction());
  }

  /** A function less 0. */
  public static Overlay of(Pieces function) {
    List<Affine> zeros = Collections.nCopies(function.scope.results.size(), Affine.ZERO);
    Cell space = Cell.space(function.scope.frontier.size());
    return new Overlay(function, List.of(new Pieces.Piece(space, zeros)));
  }

  /** The first function's pieces. */
  public List<Pieces.Piece> pieces() {
    return first;
  }

  /** A pair for each piece of the second function that may meet one of the first. */
  public List<Pair> pairs(int piece) {
    Pieces.Piece own = element(first, piece, "piece");
    List<Row> rows = rowsOf(own);
    return Arrays.stream(index.meeting(own.cell().box()))
        .mapToObj(i -> new Pair(i, own.cell().meet(second.get(i).cell()), rows, secondRows.get(i)))
        .toList();
  }

  /** The claim that a piece of the first function meets no piece of the second. */
  public Obligations<Part> apart(int piece) {
    Obligations.Builder claims = new Obligations.Builder();
    pairs(piece).forEach(pair -> claims.empty(pair.cell, "two pieces meet"));
    return claims.toProve(new Part(this, piece, Optional.empty()));
  }

  /** The claim that on a piece of the first function each output's difference is in a range. */
  public Obligations<Part> within(int piece, List<Interval> claimed) {
    List<Interval> ranges = List.copyOf(claimed);
    require(ranges.size() == outputs, "an output has no range");
    double[] lows =
        ranges.stream()
            .mapToDouble(
                range -> range.low().map(Numbers::roundUp).orElse(Double.NEGATIVE_INFINITY))
            .toArray();
    double[] highs =
        ranges.stream()
            .mapToDouble(
                range -> range.high().map(Numbers::roundDown).orElse(Double.POSITIVE_INFINITY))
            .toArray();
    Obligations.Builder claims = new Obligations.Builder();
    for (Pair pair : pairs(piece)) {
      for (int k = 0; k < outputs; k++) {
        Row own = pair.first.get(k);
        Row other = pair.second.get(k);
        // Most ends hold on the pair's box, and need no exact row.
        if (pair.cell.bound(own, other, Farkas.NONE) > highs[k]) {
          Row excess = own.minus(other).plus(ranges.get(k).high().orElseThrow().negate());
          claims.inside(pair.cell, HalfSpace.of(excess), EXCEEDS);
        }
        if (pair.cell.bound(other, own, Farkas.NONE) > -lows[k]) {
          Row excess = other.minus(own).plus(ranges.get(k).low().orElseThrow());
          claims.inside(pair.cell, HalfSpace.of(excess), EXCEEDS);
        }
      }
    }
    return claims.toProve(new Part(this, piece, Optional.of(ranges)));
  }

  /**
   * For each output, an interval that holds the difference wherever both functions have a value;
   * empty if that is nowhere.
   *
   * @param proved a part for each piece of the first function, in their order
   */
  public Optional<List<Interval>> ranges(List<Part> proved) {
    List<Part> parts = List.copyOf(proved);
    require(
        parts.size() == first.size()
            && IntStream.range(0, parts.size())
                .allMatch(i -> parts.get(i).overlay == this && parts.get(i).piece == i),
        "a piece has no range");
    return parts.stream()
        .flatMap(part -> part.ranges.stream())
        .reduce(
            (a, b) -> IntStream.range(0, outputs).mapToObj(k -> a.get(k).hull(b.get(k))).toList());
  }

  private static List<Row> rowsOf(Pieces.Piece piece) {
    return piece.maps().stream().map(piece.cell()::rowOf).toList();
  }
}
