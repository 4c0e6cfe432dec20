package dev.cpwl.benchmarks.inputs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * The explicit control law of a model-predictive controller, worked out in doubles and so as noisy
 * as a solver's.
 *
 * <p>The forces U over the horizon minimise ½ UᵀH U + (F t)ᵀU subject to G U ≤ S t, where t is the
 * state followed by 1. For a given set of active constraints, U and the multipliers are linear in
 * t, and the set's region is where U is feasible and no multiplier is negative. Crossing a facet
 * adds or drops one constraint, so a search from the empty set finds the regions.
 */
final class ExplicitMpc {
  private static final double FORCE_WEIGHT = 0.1;

  /** Active constraints are taken to be dependent past this condition number. */
  private static final double ILL_CONDITIONED = 1e9;

  private final Plant plant;
  private final int states;

  /** The best forces when no constraint is active, -H⁻¹F. */
  private final RealMatrix free;

  /** How a multiplier moves the forces, -H⁻¹Gᵀ. */
  private final RealMatrix push;

  private final RealMatrix g;
  private final RealMatrix s;

  private ExplicitMpc(Plant plant, int horizon, int limitedSteps) {
    this.plant = plant;
    this.states = plant.states();
    int unknowns = horizon * plant.forces();
    RealMatrix h = MatrixUtils.createRealIdentityMatrix(unknowns).scalarMultiply(FORCE_WEIGHT);
    RealMatrix f = MatrixUtils.createRealMatrix(unknowns, states + 1);
    List<double[]> left = new ArrayList<>();
    List<double[]> right = new ArrayList<>();
    for (double[] force : MatrixUtils.createRealIdentityMatrix(unknowns).getData()) {
      limit(force, new double[states + 1], plant.forceLimit(), left, right);
    }
    // The state after each step is byForces U + byState t.
    RealMatrix byForces = MatrixUtils.createRealMatrix(states, unknowns);
    RealMatrix byState =
        MatrixUtils.createRealIdentityMatrix(states + 1).getSubMatrix(0, states - 1, 0, states);
    for (int step = 0; step <= horizon; step++) {
      for (int state = 0; state < states && step <= limitedSteps; state++) {
        limit(byForces.getRow(state), byState.getRow(state), plant.limit(state), left, right);
      }
      h = h.add(byForces.transpose().multiply(byForces));
      f = f.add(byForces.transpose().multiply(byState));
      if (step < horizon) {
        byState = plant.a().multiply(byState);
        byForces = plant.a().multiply(byForces);
        byForces.setSubMatrix(plant.b().getData(), 0, step * plant.forces());
      }
    }
    this.g = MatrixUtils.createRealMatrix(left.toArray(double[][]::new));
    this.s = MatrixUtils.createRealMatrix(right.toArray(double[][]::new));
    RealMatrix descent = MatrixUtils.inverse(h).scalarMultiply(-1);
    this.free = descent.multiply(f);
    this.push = descent.multiply(g.transpose());
  }

  /** Adds the two constraints of |byForces U + byState t| ≤ limit. */
  private static void limit(
      double[] byForces,
      double[] byState,
      double limit,
      List<double[]> left,
      List<double[]> right) {
    for (int sign : new int[] {1, -1}) {
      left.add(Arrays.stream(byForces).map(weight -> sign * weight).toArray());
      double[] room = Arrays.stream(byState).map(weight -> -sign * weight).toArray();
      room[room.length - 1] = limit;
      right.add(room);
    }
  }

  /**
   * The first step's forces as a function of the state.
   *
   * @param limitedSteps for how many steps ahead the state must keep its limits. With several
   *     masses, any give regions so ill-conditioned that their affine maps really jump.
   */
  static String of(Plant plant, int horizon, int limitedSteps) {
    ExplicitMpc problem = new ExplicitMpc(plant, horizon, limitedSteps);
    StringBuilder text = new StringBuilder("function forces(x[" + plant.states() + "]) {\n");
    text.append("  tolerance 1e-8;\n  return piecewise {\n");
    Set<BitSet> seen = new HashSet<>();
    List<BitSet> front = List.of(new BitSet());
    while (!front.isEmpty()) {
      seen.addAll(front);
      List<Visit> visits = front.parallelStream().map(problem::visit).toList();
      visits.forEach(visit -> text.append(visit.text));
      front =
          visits.stream()
              .flatMap(visit -> visit.next.stream())
              .filter(active -> !seen.contains(active))
              .distinct()
              .toList();
    }
    return text + "    otherwise -> undefined;\n  };\n}\n";
  }

  /** An active set's case, which is empty if it has no region, and the sets to try next. */
  private record Visit(String text, List<BitSet> next) {}

  private Visit visit(BitSet active) {
    int[] rows = active.stream().toArray();
    RealMatrix forces = free;
    RealMatrix multipliers = MatrixUtils.createRealMatrix(1, states + 1);
    if (rows.length > 0) {
      RealMatrix pushes =
          push.getSubMatrix(IntStream.range(0, push.getRowDimension()).toArray(), rows);
      RealMatrix coupling = select(g, rows).multiply(pushes);
      if (!(new SingularValueDecomposition(coupling).getConditionNumber() < ILL_CONDITIONED)) {
        return new Visit("", Arrays.stream(rows).mapToObj(row -> flip(active, row)).toList());
      }
      multipliers =
          MatrixUtils.inverse(coupling)
              .multiply(select(s, rows).subtract(select(g, rows).multiply(free)));
      forces = free.add(pushes.multiply(multipliers));
    }
    RealMatrix halfSpaces = g.multiply(forces).subtract(s);
    for (int i = 0; i < rows.length; i++) {
      halfSpaces.setRowVector(rows[i], multipliers.getRowVector(i).mapMultiply(-1));
    }
    SortedMap<Integer, double[]> facets =
        Facets.of(
            halfSpaces.getData(), IntStream.range(0, states).mapToDouble(plant::limit).toArray());
    return new Visit(
        facets.isEmpty() ? "" : line(facets.values(), forces),
        facets.keySet().stream()
            .filter(this::involvesForces)
            .map(row -> flip(active, row))
            .toList());
  }

  /** Beyond a limit on the present state there is no region. */
  private boolean involvesForces(int constraint) {
    return g.getRowVector(constraint).getNorm() > 0;
  }

  private String line(Collection<double[]> halfSpaces, RealMatrix forces) {
    RealMatrix map = select(forces, IntStream.range(0, plant.forces()).toArray());
    return "    "
        + Literals.matrix(
            halfSpaces.stream()
                .map(halfSpace -> Arrays.copyOf(halfSpace, states))
                .toArray(double[][]::new))
        + " * x <= "
        + Literals.vector(
            halfSpaces.stream().mapToDouble(halfSpace -> -halfSpace[states]).toArray())
        + "\n      -> "
        + Literals.matrix(map.getSubMatrix(0, plant.forces() - 1, 0, states - 1).getData())
        + " * x + "
        + Literals.vector(map.getColumn(states))
        + ";\n";
  }

  private static RealMatrix select(RealMatrix matrix, int[] rows) {
    return matrix.getSubMatrix(rows, IntStream.range(0, matrix.getColumnDimension()).toArray());
  }

  private static BitSet flip(BitSet active, int constraint) {
    BitSet flipped = (BitSet) active.clone();
    flipped.flip(constraint);
    return flipped;
  }
}
