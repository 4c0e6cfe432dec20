package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.DerivationStep;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.Strategy.Option;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Makes the neuron for one pair: max(a, b) = a + relu(b - a), and min(a, b) = a - relu(a - b).
 *
 * <p>The operand a, the <em>base</em>, must get past the neuron's layer. That is free if it is a
 * constant, and nearly so if it is affine, because the inputs are carried once for all readers. So
 * a chain min(so far, next) with {@code next} as its base costs one neuron a member.
 */
final class PairExpander {
  /** A base with more leaves than this is carried whole, as one link. */
  static final int LOOSE_LEAVES = 4;

  /**
   * So is one with a weight of more bits than this, since weights grow with each gate that they
   * pass.
   */
  private static final int LOOSE_BITS = 512;

  private final ReluGraph graph;
  private final List<Interval> box;
  private final Strategy strategy;
  private final Absorption absorption;

  PairExpander(ReluGraph graph, List<Interval> box, Strategy strategy, Absorption absorption) {
    this.graph = graph;
    this.box = box;
    this.strategy = strategy;
    this.absorption = absorption;
  }

  /**
   * The max or min of two values in a gate. Its name is the signal of a {@link
   * DerivationStep.Pair}.
   */
  BoundedForm of(Kind kind, BoundedForm a, BoundedForm b, int gate) {
    BoundedForm base = burden(a) < burden(b) ? a : b;
    BoundedForm other = burden(a) < burden(b) ? b : a;
    BoundedForm gap = kind == Kind.MAX ? gap(other, base) : gap(base, other);
    boolean fixed = gap.form().isConstant();
    if (fixed ? gap.form().constant().signum() <= 0 : gap.range().high() <= 0) {
      return winner(kind, base, other, gap);
    }
    if (fixed || (gap.range().low() >= 0 && strategy.has(Option.LINEARIZE))) {
      return winner(kind, other, base, gap.negate());
    }
    boolean shared = !base.form().isConstant() && graph.hasOpposite(gap.form());
    return absorbs(gap, gate, other) || (shared && !absorbs(gap.negate(), gate, base))
        ? hinged(kind, other, base, gap.negate())
        : hinged(kind, base, other, gap);
  }

  /**
   * Whether a neuron is typically active only to cancel a base that is far larger than the result.
   */
  private boolean absorbs(BoundedForm gap, int gate, BoundedForm result) {
    return gap.range().isVast() && absorption.absorbs(gap.typical(), gate, result.typical());
  }

  private BoundedForm winner(Kind kind, BoundedForm base, BoundedForm other, BoundedForm gap) {
    ReluClaim off =
        new ReluClaim.Stable(gap.form().isConstant() ? gap.form() : gap.name(), /* on= */ false);
    return base.named(graph.name(new DerivationStep.Pair(kind, base.name(), other.name(), off)));
  }

  private BoundedForm hinged(Kind kind, BoundedForm base, BoundedForm other, BoundedForm gap) {
    boolean max = kind == Kind.MAX;
    Affine neuron = graph.relu(gap);
    Affine form = past(base, graph.depth(neuron)).plus(max ? neuron : neuron.negate());
    DoubleInterval range =
        max ? base.range().max(other.range()) : base.range().negate().max(other.range().negate());
    range = opposite(base.name(), other.name()) ? range.relu() : range;
    return new BoundedForm(
        form,
        graph.name(
            new DerivationStep.Pair(kind, base.name(), other.name(), ReluGraph.claim(neuron))),
        max ? range : range.negate(),
        graph.depth(form),
        max
            ? Math.max(base.typical(), other.typical())
            : Math.min(base.typical(), other.typical()));
  }

  private BoundedForm gap(BoundedForm upper, BoundedForm lower) {
    Affine form = tidy(upper.form().minus(lower.form()));
    Affine name = upper.name().minus(lower.name());
    DoubleInterval range = upper.range().plus(lower.range().negate());
    int depth = graph.depth(form);
    if (strategy.has(Option.THOROUGH)) {
      Affine plain = depth == 0 ? graph.expand(form) : form;
      range =
          range.meet(
              depth == 0 ? DoubleInterval.of(Interval.of(plain, box::get)) : graph.range(form));
      name = graph.name(new DerivationStep.Sum(List.of(name, plain)));
    }
    return new BoundedForm(form, name, range, depth, upper.typical() - lower.typical());
  }

  private static boolean opposite(Affine a, Affine b) {
    return a.size() == b.size()
        && !a.isConstant()
        && a.variable(0) == b.variable(0)
        && a.equals(b.negate());
  }

  /** Orders operands by what it would cost to carry them as the base. */
  private int burden(BoundedForm value) {
    int inner = 0;
    for (int term = 0; term < value.form().size(); term++) {
      inner += graph.signal(value.form().variable(term)).depth() > 0 ? 1 : 0;
    }
    return value.form().isConstant() ? -1 : inner;
  }

  /** A short form that equals a base, and can be read after the layer at some depth. */
  Affine past(BoundedForm base, int depth) {
    Affine form = base.form();
    if (form.isConstant()) {
      return form;
    }
    Affine leaves = graph.leafPart(form);
    int layer = Math.max(depth, graph.depth(form) + 1);
    if (strategy.has(Option.WHOLE) || leaves.size() > LOOSE_LEAVES || isLong(form)) {
      // A huge constant stays out of the link, where it would absorb the other terms.
      boolean huge = Absorption.absorbs(Math.abs(form.constant().doubleValue()), 0);
      BigFraction apart = huge && base.range().isVast() ? form.constant() : BigFraction.ZERO;
      return graph.link(base.plus(apart.negate()), layer).plus(apart);
    }
    if (form.size() - leaves.size() <= 1) {
      return form;
    }
    return graph.link(plain(graph.innerPart(form)), layer).plus(leaves).plus(form.constant());
  }

  /** A form with just the bounds that its terms give. */
  BoundedForm plain(Affine form) {
    return new BoundedForm(form, form, graph.range(form), graph.depth(form), 0);
  }

  static boolean isLong(Affine form) {
    for (int term = 0; term < form.size(); term++) {
      BigFraction weight = form.weight(term);
      if (weight.getNumerator().bitLength() + weight.getDenominator().bitLength() > LOOSE_BITS) {
        return true;
      }
    }
    return false;
  }

  /** The same form, with its leaves added up into one if the strategy is thorough. */
  Affine tidy(Affine form) {
    if (!strategy.has(Option.THOROUGH)) {
      return form;
    }
    Affine leaves = graph.leafPart(form);
    return leaves.size() <= 1
        ? form
        : graph.innerPart(form).plus(graph.leaf(graph.expand(leaves))).plus(form.constant());
  }
}
