package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.BoxProof;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Claim;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
  private @Nullable FloatPolyhedron lp;
  private boolean emptinessSought;
  private Optional<Farkas> contradiction = Optional.empty();

  /** An upper bound, and the certificate that gives it. */
  public record CertifiedBound(double value, Farkas certificate) {
    public static final CertifiedBound NONE =
        new CertifiedBound(Double.POSITIVE_INFINITY, Farkas.NONE);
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

  /** A prover that takes over from this one, on the same cell with the box that a proof gives. */
  public FarkasProver boxed(BoxProof proof) {
    FarkasProver boxed = new FarkasProver(cell.boxed(proof));
    boxed.lp = lp;
    return boxed;
  }

  /** A point near the Chebyshev centre, which takes a linear program from a cold start. */
  public double[] estimateCentre() {
    return lp().centre();
  }

  /** Where the last linear program ended. */
  public double[] estimatePoint() {
    return lp().point();
  }

  /** A certificate that a half-space holds all over the cell. */
  public Optional<Farkas> implication(HalfSpace goal) {
    if (cell.has(goal)) {
      return Optional.of(Farkas.NONE);
    }
    if (goal.strict()) {
      return new FarkasProver(cell.cut(goal.complement())).contradiction();
    }
    CertifiedBound bound = bound(goal.row(), cell.zero(), goal.offset());
    return bound.value <= goal.offset() ? Optional.of(bound.certificate) : Optional.empty();
  }

  /** A bound on {@code a - b} that is at most a limit, or else {@link CertifiedBound#NONE}. */
  public CertifiedBound bound(Row a, Row b, double limit) {
    Budget.UNLIMITED.check();
    CertifiedBound bound = given(a, b, Farkas.NONE);
    if (bound.value <= Math.min(limit, 0)) {
      return bound;
    }
    if (Double.isInfinite(limit)
        ? !lp().solve(FloatPolyhedron.difference(a, b))
        : lp().surelyExceeds(a, b, limit)) {
      return CertifiedBound.NONE;
    }
    bound = given(a, b, lp().certificate());
    if (bound.value > limit) {
      bound =
          exact()
              .bound(a.minus(b), limit)
              .map(found -> given(a, b, found))
              .orElse(CertifiedBound.NONE);
    }
    return bound.value <= limit
        ? bound
        : contradiction()
            .map(empty -> new CertifiedBound(Double.NEGATIVE_INFINITY, empty))
            .orElse(CertifiedBound.NONE);
  }

  /** The least bound on {@code a - b} that doubles show, which is a little above the maximum. */
  public CertifiedBound roughBound(Row a, Row b) {
    return lp().solve(FloatPolyhedron.difference(a, b))
        ? given(a, b, lp().certificate())
        : CertifiedBound.NONE;
  }

  /** The same, unless the box gives a bound that is low enough. */
  public CertifiedBound roughBound(Row a, Row b, double enough) {
    CertifiedBound bound = given(a, b, Farkas.NONE);
    return bound.value <= enough ? bound : roughBound(a, b);
  }

  private CertifiedBound given(Row a, Row b, Farkas certificate) {
    return new CertifiedBound(cell.bound(a, b, certificate), certificate);
  }

  /** A certificate that the cell is empty, if doubles show that. */
  public Optional<Farkas> roughContradiction() {
    return lp().isFullDimensional()
        ? Optional.empty()
        : Optional.<Farkas>of(lp().contradiction()).filter(cell::isEmpty);
  }

  /** A certificate that the cell is empty. */
  public Optional<Farkas> contradiction() {
    if (!emptinessSought) {
      emptinessSought = true;
      contradiction =
          lp().isFullDimensional()
              ? Optional.empty()
              : roughContradiction().or(this::exactContradiction);
    }
    return contradiction;
  }

  /**
   * The same by exact arithmetic alone, for a cell that doubles wrongly take to have an interior.
   */
  public Optional<Farkas> exactContradiction() {
    return exact().contradiction().<Farkas>map(found -> found).filter(cell::isEmpty);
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
      for (int sign = 1; sign >= -1; sign -= 2) {
        double[] objective = new double[n + 1];
        objective[axis] = sign;
        if (!lp().solve(objective)) {
          return Optional.empty();
        }
        (sign > 0 ? highs : lows).add(lp().certificate());
        reach[axis] += 2 * Math.abs(estimatePoint()[axis]) + Math.abs(centre[axis]);
      }
    }
    Box trial = Box.of(Arrays.stream(reach).map(x -> -x).toArray(), reach);
    return Optional.of(new BoxProof(trial, Arrays.stream(centre).boxed().toList(), lows, highs));
  }

  private ExactFarkas exact() {
    return new ExactFarkas(cell.halfSpaces(), cell.dimension(), lp());
  }

  private FloatPolyhedron lp() {
    if (lp == null) {
      lp = new FloatPolyhedron(FloatPolyhedron.rowsOf(cell.halfSpaces()), cell.dimension());
    }
    return lp;
  }
}
