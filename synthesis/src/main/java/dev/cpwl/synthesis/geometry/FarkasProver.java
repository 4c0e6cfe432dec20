package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.BoxProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Claim;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@link Farkas} certificates for inequalities on one of the checker's cells. It tries the
 * cell's box, then a linear program in doubles, and exact arithmetic only for a tie or an unbounded
 * cell. Each certificate is evaluated as the checker will evaluate it, so a yes or a finite bound
 * is a proof, and a no claims nothing.
 *
 * <p>Each linear program starts where the last one ended, so a prover serves one thread.
 */
public final class FarkasProver {
  /** Past this dimension a box costs more linear programs than it saves. */
  private static final int MAX_BOXED_DIMENSION = 64;

  private final Cell cell;
  private Prover.@Nullable Advisor solver;
  private boolean emptinessSought;
  private Optional<Farkas> contradiction = Optional.empty();

  /** An upper bound, and the certificate that gives it. */
  public record Bound(double value, Farkas certificate) {
    public static final Bound NONE = new Bound(Double.POSITIVE_INFINITY, Farkas.NONE);
  }

  public FarkasProver(Cell cell) {
    this.cell = cell;
  }

  /** The result that some obligations hold back, if a certificate is found for each claim. */
  public static <T> Optional<T> attempt(Obligations<T> obligations, Budget budget) {
    List<Optional<Farkas>> found = certify(obligations.claims(), budget);
    return found.stream().allMatch(Optional::isPresent)
        ? Optional.of(
            obligations.discharge(found.stream().map(Optional::orElseThrow).toList(), budget))
        : Optional.empty();
  }

  /**
   * The same for claims that are known to be true.
   *
   * @throws dev.cpwl.check.Rejection if one is not
   */
  public static <T> T prove(Obligations<T> obligations, Budget budget) {
    return obligations.discharge(
        certify(obligations.claims(), budget).stream()
            .map(found -> found.orElse(Farkas.NONE))
            .toList(),
        budget);
  }

  /** A run of claims on one cell shares a prover. */
  private static List<Optional<Farkas>> certify(List<Claim> claims, Budget budget) {
    int[] starts =
        IntStream.rangeClosed(0, claims.size())
            .filter(
                i ->
                    i == 0
                        || i == claims.size()
                        || claims.get(i).cell() != claims.get(i - 1).cell())
            .toArray();
    return budget
        .map(
            "finding certificates",
            starts.length - 1,
            run -> {
              FarkasProver prover = new FarkasProver(claims.get(starts[run]).cell());
              List<Optional<Farkas>> found = new ArrayList<>();
              for (Claim claim : claims.subList(starts[run], starts[run + 1])) {
                budget.check();
                found.add(prover.implication(claim.goal()));
              }
              return found;
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  public Cell cell() {
    return cell;
  }

  /** A prover for the part within some more half-spaces. */
  public FarkasProver cut(List<HalfSpace> more) {
    return new FarkasProver(cell.cut(more));
  }

  /** A point near the Chebyshev centre. */
  public double[] estimateCentre() {
    return solver().estimateCentre();
  }

  /** Where the last linear program ended. */
  public double[] estimatePoint() {
    return solver().estimatePoint();
  }

  /** A certificate that a half-space holds all over the cell. */
  public Optional<Farkas> implication(HalfSpace goal) {
    if (cell.has(goal)) {
      return Optional.of(Farkas.NONE);
    }
    if (goal.strict()) {
      return cut(List.of(goal.complement())).contradiction();
    }
    Bound bound = bound(goal.row(), cell.zero(), goal.offset());
    return bound.value <= goal.offset() ? Optional.of(bound.certificate) : Optional.empty();
  }

  /** A bound on {@code a - b} that is at most a limit, or else {@link Bound#NONE}. */
  public Bound bound(Row a, Row b, double limit) {
    Budget.UNLIMITED.check();
    Bound bound = given(a, b, Farkas.NONE);
    if (bound.value <= Math.min(limit, 0)) {
      return bound;
    }
    double[] multipliers = solver().estimateBound(a, b, limit);
    if (multipliers == null) {
      return Bound.NONE;
    }
    bound = given(a, b, Farkas.Rounded.ofDense(false, multipliers));
    if (bound.value > limit) {
      bound =
          solver()
              .bound(a.minus(b), limit)
              .map(found -> given(a, b, exact(found)))
              .orElse(Bound.NONE);
    }
    return bound.value <= limit
        ? bound
        : contradiction()
            .map(empty -> new Bound(Double.NEGATIVE_INFINITY, empty))
            .orElse(Bound.NONE);
  }

  /** The least bound on {@code a - b} that doubles show. Rounding spoils it by a little. */
  public Bound roughBound(Row a, Row b) {
    double[] multipliers = solver().estimateBound(a, b, Double.POSITIVE_INFINITY);
    return multipliers == null
        ? Bound.NONE
        : given(a, b, Farkas.Rounded.ofDense(false, multipliers));
  }

  /** The same, unless the box gives a bound that is low enough. */
  public Bound roughBound(Row a, Row b, double enough) {
    Bound bound = given(a, b, Farkas.NONE);
    return bound.value <= enough ? bound : roughBound(a, b);
  }

  private Bound given(Row a, Row b, Farkas certificate) {
    return new Bound(cell.bound(a, b, certificate), certificate);
  }

  /** A certificate that the cell is empty, if doubles show that. */
  public Optional<Farkas> roughContradiction() {
    return Optional.ofNullable(solver().estimateContradiction())
        .<Farkas>map(multipliers -> Farkas.Rounded.ofDense(true, multipliers))
        .filter(cell::isEmpty);
  }

  /** A certificate that the cell is empty. */
  public Optional<Farkas> contradiction() {
    if (!emptinessSought) {
      emptinessSought = true;
      contradiction =
          solver().estimateContradiction() == null
              ? Optional.empty()
              : roughContradiction()
                  .or(
                      () ->
                          solver().contradiction().map(FarkasProver::exact).filter(cell::isEmpty));
    }
    return contradiction;
  }

  private static Farkas exact(Prover.Certificate found) {
    SortedMap<Integer, BigInteger> multipliers = new TreeMap<>(found.multipliers());
    return new Farkas.Exact(
        found.scale(), List.copyOf(multipliers.keySet()), List.copyOf(multipliers.values()));
  }

  /**
   * Evidence for the cell's bounding box, at two linear programs an axis; empty if it seems
   * unbounded.
   */
  public Optional<BoxProof> boxProof() {
    int n = cell.dimension();
    if (n > MAX_BOXED_DIMENSION) {
      return Optional.empty();
    }
    double[] centre = cell.box().isBounded() ? new double[n] : estimateCentre();
    double[] reach = new double[n];
    List<Farkas.Rounded> lows = new ArrayList<>();
    List<Farkas.Rounded> highs = new ArrayList<>();
    for (int axis = 0; axis < n; axis++) {
      Row coordinate = Row.axis(axis, n);
      for (boolean upper : new boolean[] {true, false}) {
        double[] multipliers =
            solver()
                .estimateBound(
                    upper ? coordinate : cell.zero(),
                    upper ? cell.zero() : coordinate,
                    Double.POSITIVE_INFINITY);
        if (multipliers == null) {
          return Optional.empty();
        }
        (upper ? highs : lows).add(Farkas.Rounded.ofDense(false, multipliers));
        reach[axis] += 2 * Math.abs(estimatePoint()[axis]) + Math.abs(centre[axis]);
      }
    }
    Box trial = Box.of(Arrays.stream(reach).map(x -> -x).toArray(), reach);
    return Optional.of(new BoxProof(trial, Arrays.stream(centre).boxed().toList(), lows, highs));
  }

  private Prover.Advisor solver() {
    if (solver == null) {
      solver = Multipliers.PROVER.advise(cell.halfSpaces(), cell.dimension());
    }
    return solver;
  }
}
