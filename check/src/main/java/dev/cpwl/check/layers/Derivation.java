package dev.cpwl.check.layers;

import java.util.List;

/**
 * Untrusted evidence that a network computes a circuit. It describes both in one list of signals:
 * the inputs, and then one for each step.
 *
 * @param neurons for each hidden layer, what each of its neurons is
 */
public record Derivation(List<DerivationStep> steps, List<List<ReluClaim>> neurons) {
  public Derivation {
    steps = List.copyOf(steps);
    neurons = neurons.stream().map(List::copyOf).toList();
  }
}
