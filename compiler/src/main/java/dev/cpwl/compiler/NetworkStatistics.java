package dev.cpwl.compiler;

import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Statistics;
import java.util.List;
import java.util.OptionalInt;

/** The size of a function's network, and what its proof showed. Instances are immutable. */
public final class NetworkStatistics {
  private final Statistics statistics;

  NetworkStatistics(Statistics statistics) {
    this.statistics = statistics;
  }

  /** The number of convex pieces; empty if they were never listed. */
  public OptionalInt pieces() {
    return statistics.listing().stream().mapToInt(Statistics.Listing::pieces).findFirst();
  }

  /** The number of distinct affine maps; empty if the pieces were never listed. */
  public OptionalInt components() {
    return statistics.listing().stream().mapToInt(Statistics.Listing::components).findFirst();
  }

  /** The width of every layer: inputs first, outputs last. */
  public List<Integer> layerWidths() {
    return statistics.layerWidths();
  }

  /** The number of neurons between the inputs and the outputs. */
  public long hiddenNeurons() {
    return statistics.hiddenNeurons();
  }

  /** How many affine functions had to be added where Algorithm 1 alone would be wrong. */
  public int repairs() {
    return statistics.repairs();
  }

  /** How far any output of the network may be from the function, before rounding; 0 if equal. */
  public double errorBound() {
    return statistics.errorBound();
  }

  /**
   * The same all over the domain: in a crack or on the rim, how far any output may be from a nearby
   * case's value at its nearest point. It is the {@link #errorBound} if there are no such points.
   */
  public double crackBound() {
    return statistics.crackBound();
  }

  @Override
  public String toString() {
    return "layer widths " + layerWidths() + ", error at most " + Numbers.format(errorBound());
  }
}
