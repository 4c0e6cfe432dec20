package dev.cpwl.benchmarks.inputs;

import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * A linear system in discrete time, {@code x' = a x + b u}, whose states are positions and then
 * speeds. Each position, speed and force has a limit on either side of 0.
 */
record Plant(
    RealMatrix a, RealMatrix b, double positionLimit, double speedLimit, double forceLimit) {
  private static final int TAYLOR_TERMS = 25;

  static Plant doubleIntegrator() {
    return sampled(MatrixUtils.createRealMatrix(1, 1), 1, 0.3, 10, 2.5, 1);
  }

  /** Unit masses between two walls, joined by unit springs. The first two can be pushed. */
  static Plant masses(int count) {
    RealMatrix springs = MatrixUtils.createRealIdentityMatrix(count).scalarMultiply(-2);
    for (int mass = 1; mass < count; mass++) {
      springs.setEntry(mass, mass - 1, 1);
      springs.setEntry(mass - 1, mass, 1);
    }
    return sampled(springs, 2, 0.5, 3, 3, 0.5);
  }

  int states() {
    return a.getRowDimension();
  }

  int forces() {
    return b.getColumnDimension();
  }

  double limit(int state) {
    return state < states() / 2 ? positionLimit : speedLimit;
  }

  /** Holds the forces for a time step: the exponential of the system with constant forces. */
  private static Plant sampled(
      RealMatrix springs, int forces, double step, double position, double speed, double force) {
    int masses = springs.getRowDimension();
    int states = 2 * masses;
    RealMatrix system = MatrixUtils.createRealMatrix(states + forces, states + forces);
    system.setSubMatrix(MatrixUtils.createRealIdentityMatrix(masses).getData(), 0, masses);
    system.setSubMatrix(springs.getData(), masses, 0);
    system.setSubMatrix(MatrixUtils.createRealIdentityMatrix(forces).getData(), masses, states);
    RealMatrix term = MatrixUtils.createRealIdentityMatrix(states + forces);
    RealMatrix sum = term;
    for (int power = 1; power < TAYLOR_TERMS; power++) {
      term = term.multiply(system).scalarMultiply(step / power);
      sum = sum.add(term);
    }
    return new Plant(
        sum.getSubMatrix(0, states - 1, 0, states - 1),
        sum.getSubMatrix(0, states - 1, states, states + forces - 1),
        position,
        speed,
        force);
  }
}
