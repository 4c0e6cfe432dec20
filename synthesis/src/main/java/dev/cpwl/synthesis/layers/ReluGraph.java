package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.DerivationStep;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A ReLU network that is not yet cut into layers: any signal may read any earlier one. Equal
 * signals are made only once.
 *
 * <p>Two kinds of signal only name a linear part, which keeps forms short and most of their weights
 * at 1 or -1. The long, exact weights behind the names are multiplied out when the network is
 * built, and not while its neurons are counted.
 *
 * <p>Each signal past the inputs is also a step of the checker's derivation. A step must define its
 * signal by the forms that its range came from, so that the checker's range is no wider.
 */
final class ReluGraph {
  /** What a signal is. */
  enum Role {
    INPUT,
    /** A linear form of the inputs. It can be read from any layer that carries those. */
    LEAF,
    /** A linear form of any signals, which has a layer of its own like a neuron. */
    LINK,
    /** The ReLU of a form. */
    NEURON,
    /** A signal of the derivation alone, which no neuron reads. */
    NAME
  }

  /** A signal; {@code depth} is the first layer that can hold it, and 0 for inputs and leaves. */
  record Signal(Role role, Affine form, DoubleInterval range, int depth) {}

  private static final Signal NAME = new Signal(Role.NAME, Affine.ZERO, DoubleInterval.ALL, 0);

  private final int inputs;

  private final List<Signal> signals = new ArrayList<>();
  private final List<DerivationStep> steps = new ArrayList<>();
  private final Map<Direction, Integer> leaves = new HashMap<>();
  private final Map<Direction, Integer> links = new HashMap<>();
  private final NeuronNumbering neurons = new NeuronNumbering();

  /** Starts with the inputs. */
  ReluGraph(List<Interval> box) {
    this.inputs = box.size();

    box.forEach(
        side ->
            signals.add(
                new Signal(Role.INPUT, Affine.ofVariable(size()), DoubleInterval.of(side), 0)));
  }

  int inputs() {
    return inputs;
  }

  int size() {
    return signals.size();
  }

  Signal signal(int number) {
    return signals.get(number);
  }

  List<DerivationStep> steps() {
    return steps;
  }

  DoubleInterval range(Affine form) {
    return DoubleInterval.of(form, number -> signal(number).range);
  }

  /** The last layer that a form must wait for. */
  int depth(Affine form) {
    int depth = 0;
    for (int term = 0; term < form.size(); term++) {
      depth = Math.max(depth, signal(form.variable(term)).depth);
    }
    return depth;
  }

  /** The terms of a form that are inputs or leaves. */
  Affine leafPart(Affine form) {
    return select(form, number -> signal(number).depth == 0);
  }

  /** The terms of a form that are neurons or links. */
  Affine innerPart(Affine form) {
    return select(form, number -> signal(number).depth > 0);
  }

  /** The terms of a form whose variables pass a test, without its constant. */
  static Affine select(Affine form, IntPredicate test) {
    Affine.Sum part = Affine.sum();
    for (int term = 0; term < form.size(); term++) {
      if (test.test(form.variable(term))) {
        part.add(form.weight(term), form.variable(term));
      }
    }
    return part.build();
  }

  /** A form of inputs and leaves, multiplied out into one of inputs. */
  Affine expand(Affine form) {
    return form.substitute(number -> signal(number).form);
  }

  /** At most one term that equals a linear form of the inputs. */
  Affine leaf(Affine linear) {
    if (linear.size() <= 1) {
      return linear;
    }
    int number =
        leaves.computeIfAbsent(
            new Direction(linear),
            key -> add(new Signal(Role.LEAF, linear, range(linear), 0), sum(linear)));
    return multipleOf(number, linear);
  }

  /** One term that equals a value which is not constant, in a layer no earlier than some depth. */
  Affine link(BoundedForm value, int depth) {
    Affine form = value.form();
    int fresh = size();
    int number = links.computeIfAbsent(new Direction(form), key -> fresh);
    if (number == fresh) {
      return Affine.ofVariable(
          add(new Signal(Role.LINK, form, value.range(), depth), sum(value.name())));
    }
    BigFraction linked = signal(number).form.constant();
    Affine multiple = multipleOf(number, form);
    return multiple.plus(form.constant().subtract(multiple.weight(0).multiply(linked)));
  }

  /** One term that equals the ReLU of a value which is not constant. */
  Affine relu(BoundedForm value) {
    Affine form = value.form();
    int number = neurons.number(form, size());
    return number == size()
        ? Affine.ofVariable(
            add(
                new Signal(Role.NEURON, form, value.range().relu(), depth(form) + 1),
                new DerivationStep.Hinge(value.name(), Optional.empty())))
        : multipleOf(number, form);
  }

  /** Whether the ReLU of the negated form is there to be shared. */
  boolean hasOpposite(Affine form) {
    return neurons.opposite(form).isPresent();
  }

  /** A new link for a sum that a layer carries. */
  int carried(Affine sum) {
    return add(new Signal(Role.LINK, sum, range(sum), 1), sum(sum));
  }

  /** Adds a step that no neuron reads, and gives its signal. */
  Affine name(DerivationStep step) {
    return Affine.ofVariable(add(NAME, step));
  }

  /** Notes for the checker that a neuron bends at the same place as a lower one. */
  void addTwin(int neuron, ReluClaim twin) {
    DerivationStep.Hinge hinge = (DerivationStep.Hinge) steps.get(neuron - inputs);
    steps.set(neuron - inputs, new DerivationStep.Hinge(hinge.argument(), Optional.of(twin)));
  }

  /** The checker's claim for a term that {@link #relu} gave. */
  static ReluClaim claim(Affine term) {
    return new ReluClaim.Scaled(term.variable(0), term.weight(0));
  }

  private static DerivationStep sum(Affine form) {
    return new DerivationStep.Sum(List.of(form));
  }

  private int add(Signal signal, DerivationStep step) {
    signals.add(signal);
    steps.add(step);
    return signals.size() - 1;
  }

  private Affine multipleOf(int number, Affine form) {
    return Affine.ofVariable(number).times(Direction.scale(form, signal(number).form));
  }
}
