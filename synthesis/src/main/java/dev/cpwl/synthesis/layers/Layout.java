package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Network;
import java.util.List;

/** A network whose size is known before its weights are worked out. */
public interface Layout {
  /** The width of every layer: inputs first, outputs last. */
  List<Integer> widths();

  /** The number of neurons that are neither inputs nor outputs. */
  default long hiddenNeurons() {
    List<Integer> widths = widths();
    return widths.subList(1, widths.size() - 1).stream().mapToLong(width -> width).sum();
  }

  /** The network, which has exactly those widths. */
  Network build();
}
