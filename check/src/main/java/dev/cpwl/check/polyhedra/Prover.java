package dev.cpwl.check.polyhedra;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The source of multipliers. It is not trusted: a wrong answer can only make a proof fail. Its
 * answers, in the order of the questions, are the part of the evidence that is checked as it is
 * made.
 */
public interface Prover {
  /** Opens the questions on the polyhedron of some walls. */
  Advisor advise(List<HalfSpace> walls, int dimension);

  /** The answers on one polyhedron. Multipliers are at least 0, and go by the walls' indices. */
  interface Advisor {
    /** A point near the middle. */
    double[] estimateCentre();

    /** Where the search for the last bound ended. */
    double[] estimatePoint();

    /**
     * Multipliers y that leave {@code a - b - y . walls} nearly level and as low as can be; null if
     * {@code a - b} passes the limit.
     */
    double @Nullable [] estimateBound(Row a, Row b, double limit);

    /**
     * Multipliers y that make {@code y . walls} nearly level and positive; null if a point is
     * inside.
     */
    double @Nullable [] estimateContradiction();

    /** Exact multipliers that bound a form, if it stays within the limit. */
    Optional<Certificate> bound(Row form, double limit);

    /** Exact multipliers, with a scale of 0, that show the polyhedron empty. */
    Optional<Certificate> contradiction();
  }

  /**
   * Claims that {@code scale} times a form's entries, less each multiplier times its wall's exact
   * entries, leaves only a constant.
   */
  record Certificate(BigInteger scale, Map<Integer, BigInteger> multipliers) {}
}
