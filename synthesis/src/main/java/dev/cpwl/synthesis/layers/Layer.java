package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.DerivationStep;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * One hidden layer under construction. Its neurons are forms of the signals that the layer before
 * makes available. It makes signals available in turn, each as a <em>reading</em>: a form of its
 * own neurons that equals the signal.
 */
final class Layer {
  /**
   * A value that is at least -s is carried by the one neuron relu(value + s). In doubles that loses
   * as many digits as s has, so past this size it takes the two neurons relu(value) and
   * relu(-value).
   */
  private static final double LARGEST_SHIFT = 1 << 17;

  private final ReluGraph graph;
  private final List<Affine> neurons = new ArrayList<>();
  private final List<ReluClaim> claims = new ArrayList<>();
  private final NeuronNumbering hinges = new NeuronNumbering();
  private final Map<Integer, Affine> readings = new HashMap<>();
  private final Map<Integer, Affine> links = new HashMap<>();

  Layer(ReluGraph graph) {
    this.graph = graph;
  }

  int width() {
    return neurons.size();
  }

  /** What each neuron is, for the checker. */
  List<ReluClaim> claims() {
    return claims;
  }

  /** Adds a signal that is the ReLU of a form. Such signals must come first, in rising order. */
  void addNeuron(int signal, Affine form) {
    OptionalInt opposite = hinges.opposite(form);
    int fresh = width();
    Affine reading = relu(form, new ReluClaim.Scaled(signal, BigFraction.ONE));
    int twin = reading.variable(0) < fresh ? reading.variable(0) : opposite.orElse(fresh);
    if (twin < fresh) {
      graph.addTwin(signal, claims.get(twin).times(Direction.scale(form, neurons.get(twin))));
    }
    readings.put(signal, reading);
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
  int cost(Affine form, DoubleInterval range) {
    Optional<Integer> host = host(form, range);
    if (host.isPresent()) {
      return hinges.opposite(neurons.get(host.get())).isPresent() ? 0 : 1;
    }
    return Math.max(range.low(), -range.high()) >= -LARGEST_SHIFT ? 1 : 2;
  }

  /** Carries a signal, which equals a form with the given bounds, through this layer. */
  void carry(int signal, Affine form, DoubleInterval range) {
    Optional<Integer> host = host(form, range);
    double floor = Math.max(range.low(), -range.high());
    Affine name = Affine.ofVariable(signal);
    Affine carried;
    Affine reading;
    if (host.isEmpty() && floor >= -LARGEST_SHIFT) {
      BigFraction shift =
          BigFraction.from(floor >= 0 ? 0 : Math.scalb(2.0, Math.getExponent(floor)));
      boolean rising = range.low() >= -range.high();
      carried = (rising ? form : form.negate()).plus(shift);
      reading =
          relu(
              carried,
              new ReluClaim.Stable((rising ? name : name.negate()).plus(shift), /* on= */ true));
    } else {
      // h = relu(h) - relu(-h), where relu(h) may be there already.
      carried = host.map(neurons::get).orElse(form);
      ReluClaim claim =
          host.map(claims::get)
              .orElseGet(
                  () ->
                      ReluGraph.claim(
                          graph.name(new DerivationStep.Hinge(name, Optional.empty()))));
      reading = relu(carried, claim).minus(relu(carried.negate(), claim.times(BigFraction.of(-1))));
    }
    readings.put(
        signal,
        reading
            .plus(carried.constant().negate())
            .times(Direction.scale(form, carried))
            .plus(form.constant()));
  }

  /**
   * The first neuron that is parallel to a form, and whose bias is not so large that it would
   * absorb the form's value.
   */
  private Optional<Integer> host(Affine form, DoubleInterval range) {
    for (int number : hinges.parallelTo(form)) {
      if (!range.isVast() || !Absorption.absorbs(offset(neurons.get(number), form), 0)) {
        return Optional.of(number);
      }
    }
    return Optional.empty();
  }

  /**
   * The distance from a neuron's kink to a parallel form's zero. It counts for more if the form's
   * weights are small, since a reader may scale them up.
   */
  private double offset(Affine neuron, Affine form) {
    Affine plain = graph.depth(form) == 0 ? graph.expand(form) : form;
    double steepest =
        IntStream.range(0, plain.size())
            .mapToDouble(term -> Math.abs(plain.weight(term).doubleValue()))
            .max()
            .orElse(1);
    BigFraction apart =
        Direction.ratio(neuron.constant(), Direction.scale(neuron, form)).subtract(form.constant());
    return Math.abs(apart.doubleValue()) / Math.min(1, steepest);
  }

  /** The neurons, as forms of the neurons before, given how to read a signal from those. */
  List<Affine> build(IntFunction<Affine> before, Budget budget) {
    Map<Integer, Affine> inlined = new HashMap<>();
    IntFunction<Affine> read =
        signal ->
            links.containsKey(signal)
                ? inlined.computeIfAbsent(signal, link -> source(link).substitute(before))
                : before.apply(signal);
    List<Affine> built = new ArrayList<>();
    for (Affine neuron : neurons) {
      budget.check();
      built.add(neuron.substitute(read));
    }
    return built;
  }

  /**
   * Each signal as a form of this layer's neurons. A leaf that is not carried is read from its
   * inputs.
   */
  IntFunction<Affine> reader() {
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

  private Affine relu(Affine form, ReluClaim claim) {
    int number = hinges.number(form, width());
    if (number == width()) {
      neurons.add(form);
      claims.add(claim);
    }
    return Affine.ofVariable(number).times(Direction.scale(form, neurons.get(number)));
  }
}
