package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Prover.Certificate;
import dev.cpwl.check.polyhedra.Row;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers an {@link AdvisedCell}'s questions from a {@link FloatPolyhedron}. */
public final class Multipliers implements Prover.Advisor {
  /** The prover that synthesis gives to the checker. */
  public static final Prover PROVER = Multipliers::new;

  private final int size;
  private final FloatPolyhedron lp;
  private final ExactFarkas exact;

  private Multipliers(List<HalfSpace> halfSpaces, int dimension) {
    this.size = halfSpaces.size();
    this.lp = new FloatPolyhedron(FloatPolyhedron.rowsOf(halfSpaces), dimension);
    this.exact = new ExactFarkas(halfSpaces, dimension, lp);
  }

  /** All of R^n, as a cell whose questions come here. */
  public static AdvisedCell space(int dimension) {
    return AdvisedCell.space(dimension, PROVER);
  }

  @Override
  public double[] estimateCentre() {
    return lp.centre();
  }

  @Override
  public double[] estimatePoint() {
    return lp.point();
  }

  @Override
  public double @Nullable [] estimateBound(Row a, Row b, double limit) {
    boolean passes =
        Double.isInfinite(limit)
            ? !lp.solve(FloatPolyhedron.difference(a, b))
            : lp.surelyExceeds(a, b, limit);
    return passes ? null : dense(lp.certificate());
  }

  @Override
  public double @Nullable [] estimateContradiction() {
    return lp.isSolid() ? null : dense(lp.contradiction());
  }

  @Override
  public Optional<Certificate> bound(Row form, double limit) {
    return exact.bound(form, limit).map(Multipliers::certificate);
  }

  @Override
  public Optional<Certificate> contradiction() {
    return exact.contradiction().map(Multipliers::certificate);
  }

  private double[] dense(Farkas.Rounded sparse) {
    int[] indices = sparse.indices();
    double[] multipliers = sparse.multipliers();
    double[] dense = new double[size];
    for (int j = 0; j < indices.length; j++) {
      dense[indices[j]] = multipliers[j];
    }
    return dense;
  }

  private static Certificate certificate(Farkas.Exact found) {
    Map<Integer, BigInteger> multipliers = new HashMap<>();
    for (int j = 0; j < found.indices().size(); j++) {
      multipliers.put(found.indices().get(j), found.multipliers().get(j));
    }
    return new Certificate(found.scale(), multipliers);
  }
}
