package dev.cpwl.benchmarks.evaluators;

/** One way to evaluate a function. Each is timed in a JVM of its own, where calls to it inline. */
interface Contender {
  /** The first output at a point. The other outputs are computed too. */
  double at(double[] x);

  /** A contender that also takes many points at once. */
  interface Batched extends Contender {
    /** Evaluates {@link Workload#BATCH} of the workload's points, and gives the first's output. */
    double batch(int from);
  }
}
