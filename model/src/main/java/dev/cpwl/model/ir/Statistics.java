package dev.cpwl.model.ir;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * The size of a function's network.
 *
 * @param route how the network was found, in a few words
 * @param listing empty where the pieces were never listed
 * @param layerWidths inputs first, outputs last
 * @param repairs how many members had to be added that are no affine map of the function
 * @param crackBound the error bound all over the domain, cracks included
 */
public record Statistics(
    String route,
    Optional<Listing> listing,
    List<Integer> layerWidths,
    int repairs,
    double errorBound,
    double crackBound) {
  public Statistics {
    layerWidths = List.copyOf(layerWidths);
  }

  public long hiddenNeurons() {
    return layerWidths.subList(1, layerWidths.size() - 1).stream().mapToLong(width -> width).sum();
  }

  /**
   * What listing the pieces showed.
   *
   * @param components the number of distinct affine maps, taking all outputs together
   * @param theorems the bounds of Theorems 1, 2 and 3, in that order, for each output
   */
  public record Listing(int pieces, int components, List<List<Bound>> theorems) {
    public Listing {
      theorems = theorems.stream().map(List::copyOf).toList();
    }
  }

  /**
   * A theorem's bound on one output's network. Layers count the output layer and not the inputs.
   */
  public record Bound(int layers, BigInteger width, BigInteger hiddenNeurons) {}
}
