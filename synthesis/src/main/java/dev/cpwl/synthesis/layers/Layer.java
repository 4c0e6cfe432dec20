package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * One hidden layer being filled. Its neurons are forms of the signals that the layer before offers,
 * and it offers signals in turn, each as a <em>reading</em>: a form of its own neurons.
 */
final class Layer {
  /**
   * A value that is at least -s rides on the one neuron relu(value + s). In doubles that costs it
   * the digits that s has, so past this size it takes two neurons instead.
   */
  private static final double LARGEST_SHIFT = 1 << 17;

  private final List<Affine> neurons = new ArrayList<>();
  private final Hinges hinges = new Hinges();
  private final Map<Integer, Affine> readings = new HashMap<>();
  private final Map<Integer, Affine> links = new HashMap<>();

  int width() {
    return neurons.size();
  }

  /** Offers a signal that is the ReLU of a form. */
  void addNeuron(int signal, Affine form) {
    readings.put(signal, relu(form));
  }

  /** Defines a link. It takes no neuron unless it is carried, alone or in a sum. */
  void addLink(int signal, Affine form) {
    links.put(signal, form);
  }

  /** The form that yields a signal here: a new link's definition, or else the signal itself. */
  Affine source(int signal) {
    Affine link = links.get(signal);
    return link == null ? Affine.ofVariable(signal) : link;
  }

  /** How many more neurons {@link #carry} would take. */
  int cost(Affine form, Range range) {
    Optional<Affine> hinge = hinges.parallelTo(form);
    if (hinge.isPresent()) {
      return hinges.hasOpposite(hinge.get()) ? 0 : 1;
    }
    return Math.max(range.low(), -range.high()) >= -LARGEST_SHIFT ? 1 : 2;
  }

  /** Offers a signal that equals a form with the given bounds. */
  void carry(int signal, Affine form, Range range) {
    Optional<Affine> parallel = hinges.parallelTo(form);
    double floor = Math.max(range.low(), -range.high());
    Affine carried;
    Affine reading;
    if (parallel.isEmpty() && floor >= -LARGEST_SHIFT) {
      double shift = floor >= 0 ? 0 : Math.scalb(2.0, Math.getExponent(floor));
      carried = (range.low() >= -range.high() ? form : form.negate()).plus(BigFraction.from(shift));
      reading = relu(carried);
    } else {
      // h = relu(h) - relu(-h), where relu(h) may be there already.
      carried = parallel.orElse(form);
      reading = relu(carried).minus(relu(carried.negate()));
    }
    readings.put(
        signal,
        reading
            .plus(carried.constant().negate())
            .times(Direction.scale(form, carried))
            .plus(form.constant()));
  }

  /** The neurons, as forms of the neurons before, given how to read a signal from those. */
  List<Affine> build(IntFunction<Affine> before) {
    Map<Integer, Affine> inlined = new HashMap<>();
    IntFunction<Affine> read =
        signal ->
            links.containsKey(signal)
                ? inlined.computeIfAbsent(signal, link -> source(link).substitute(before))
                : before.apply(signal);
    return neurons.stream().map(neuron -> neuron.substitute(read)).toList();
  }

  /** How to read a signal from this layer; a leaf that is not offered is read from its inputs. */
  IntFunction<Affine> reader(ReluGraph graph) {
    Map<Integer, Affine> leaves = new HashMap<>();
    return signal -> {
      Affine reading = readings.get(signal);
      return reading != null
          ? reading
          : leaves.computeIfAbsent(
              signal,
              leaf ->
                  graph
                      .signal(leaf)
                      .form()
                      .substitute(input -> Objects.requireNonNull(readings.get(input))));
    };
  }

  private Affine relu(Affine form) {
    int number = hinges.number(form, width());
    if (number == width()) {
      neurons.add(form);
    }
    return Affine.ofVariable(number).times(Direction.scale(form, neurons.get(number)));
  }
}
