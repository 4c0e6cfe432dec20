package dev.cpwl.model.ir;

import dev.cpwl.model.Network;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What synthesis makes of a function. A {@link ProgramPart} is present only if it was sought.
 *
 * @param definition the source, less the inputs that a flat domain fixes, which neither its graph
 *     nor its half-spaces read
 * @param errorBound how far any output of the network or the circuit may be from the function,
 *     wherever a case holds
 * @param crackBound the same bound all over the domain; in a crack, it is measured from the
 *     function's value at a nearby point of a case
 * @param treeAccuracy those two bounds for the value tree, whose leaves may use more of the
 *     tolerance
 * @param layerWidths the network's, inputs first and outputs last; known even if it is not built
 * @param sought the parts that were asked for
 * @param circuit a circuit that selects among affine maps and adds none up: the source's own gates,
 *     with a max of mins for each {@code piecewise}. For one input whose pieces can be listed, each
 *     output is affine or reads one {@link Curve} of that input, which has a knot at each point of
 *     the source's tables.
 * @param valueTree a search for a small lattice per output; empty also if the pieces cannot be
 *     listed quickly
 * @param finalBounds the clamps applied to the outputs of the circuit and of the value tree
 * @param domainTest for the precision that the parts were sought in, as the value tree is
 * @param ranges for each output, an interval that holds its values on the domain
 */
public record Program(
    Definition definition,
    Domain domain,
    double errorBound,
    double crackBound,
    ValueTree.Accuracy treeAccuracy,
    List<Integer> layerWidths,
    Set<ProgramPart> sought,
    Optional<Circuit> circuit,
    Optional<Network> network,
    Optional<ValueTree> valueTree,
    FinalBounds finalBounds,
    Optional<DomainTest> domainTest,
    Optional<List<Interval>> ranges) {
  public Program {
    layerWidths = List.copyOf(layerWidths);
    sought = Set.copyOf(sought);
    ranges = ranges.map(List::copyOf);
  }

  public Signature signature() {
    return definition.signature();
  }

  public long hiddenNeurons() {
    return layerWidths.subList(1, layerWidths.size() - 1).stream().mapToLong(width -> width).sum();
  }
}
