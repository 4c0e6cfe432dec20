package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.GraphBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A member, or a max or min of formulas, with the pieces where it is sure to be on each side. */
final class Formula {
  private final Optional<Member> member;

  /** Its {@link Dominance#gate} is this formula's. */
  private final Dominance side;

  private final List<Formula> operands;
  private final long[] above;
  private final long[] below;
  private final int neurons;
  private final int depth;

  Formula(Member member) {
    this.member = Optional.of(member);
    this.side = Dominance.ABOVE;
    this.operands = List.of();
    this.above = member.on(Dominance.ABOVE);
    this.below = member.on(Dominance.BELOW);
    this.neurons = 1;
    this.depth = 0;
  }

  private Formula(Dominance side, List<Formula> operands, long[] all, long[] any) {
    this.member = Optional.empty();
    this.side = side;
    this.operands = operands;
    this.above = side == Dominance.ABOVE ? all : any;
    this.below = side == Dominance.ABOVE ? any : all;
    int count = 0;
    double load = 0;
    for (Formula operand : operands) {
      count += operand.neurons;
      load += operand.load();
    }
    this.neurons = count == operands.size() ? count + 1 : count;
    this.depth = Math.getExponent(Math.nextDown(load)) + 1;
  }

  /**
   * A side's {@link Dominance#gate} of one or more formulas. Those of the same kind are merged in.
   */
  static Formula gate(Dominance side, List<Formula> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Formula> operands = new ArrayList<>();
    long[] all = parts.get(0).on(side).clone();
    long[] any = new long[all.length];
    for (Formula part : parts) {
      operands.addAll(part.isGate() && part.side == side ? part.operands : List.of(part));
      long[] same = part.on(side);
      long[] other = part.on(side.opposite());
      for (int word = 0; word < all.length; word++) {
        all[word] &= same[word];
        any[word] |= other[word];
      }
    }
    return new Formula(side, List.copyOf(operands), all, any);
  }

  boolean isGate() {
    return member.isEmpty();
  }

  Dominance side() {
    return side;
  }

  List<Formula> operands() {
    return operands;
  }

  /** A bit for each piece where it is on a side. */
  long[] on(Dominance which) {
    return which == Dominance.ABOVE ? above : below;
  }

  /**
   * An estimate of its size as a network: a neuron for each member, and one more for each gate of
   * members only.
   */
  int neurons() {
    return neurons;
  }

  /** The fewest hidden layers, with each gate as a tree of pairs. */
  int depth() {
    return depth;
  }

  /** Values can be joined by depth d just when their loads add up to at most 2^d (Kraft). */
  double load() {
    return Math.scalb(1.0, depth);
  }

  /** Its members, each as often as it is named. */
  Stream<Member> members() {
    return isGate() ? operands.stream().flatMap(Formula::members) : member.stream();
  }

  /** Adds its gates to a circuit, and gives its value. */
  Affine addTo(GraphBuilder builder) {
    return member
        .map(Member::form)
        .orElseGet(
            () ->
                builder.extremum(
                    side.gate(), operands.stream().map(part -> part.addTo(builder)).toList()));
  }
}
