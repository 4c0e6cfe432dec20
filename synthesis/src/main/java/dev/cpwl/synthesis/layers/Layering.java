package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Network;
import dev.cpwl.synthesis.layers.Freight.Load;
import dev.cpwl.synthesis.layers.Freight.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cuts a scheduled graph into layers that no connection skips.
 *
 * <p>Invariant: after each layer, what a waiting reader wants from the layers so far is the sum of
 * its wires, plus its leaves while the inputs are <em>on the bus</em>, that is, carried one by one
 * for all readers. A reader with no wire yet is not looked at, so the work is in proportion to the
 * connections made. Once the waiting readers are so few that it is cheaper, the bus ends and their
 * leaves become wires too.
 */
final class Layering implements Layout {
  private final ReluGraph graph;
  private final Schedule schedule;
  private final Map<Integer, Wire> innerWires;
  private final int[] lastReaders;
  private final List<Layer> layers = new ArrayList<>();
  private List<Wire> wires = new ArrayList<>();
  private List<Integer> bus;
  private List<Affine> outputs = List.of();

  private Layering(ReluGraph graph, Schedule schedule) {
    this.graph = graph;
    this.schedule = schedule;
    this.innerWires = schedule.wires(0, signal -> graph.signal(signal).depth() > 0);
    this.lastReaders = schedule.lastReaders();
    this.bus = IntStream.range(0, graph.inputs()).boxed().toList();
  }

  /** The layers; empty as soon as they take more hidden neurons than a limit. */
  static Optional<Layout> of(ReluGraph graph, Schedule schedule, double limit) {
    Layering layering = new Layering(graph, schedule);
    long neurons = 0;
    for (int depth = 1; depth <= schedule.depth() && neurons <= limit; depth++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      neurons += layering.addLayer(depth).width();
    }
    if (neurons > limit) {
      return Optional.empty();
    }
    layering.outputs = layering.serve(schedule.depth() + 1);
    return Optional.of(layering);
  }

  @Override
  public List<Integer> widths() {
    List<Integer> widths = new ArrayList<>(List.of(graph.inputs()));
    layers.forEach(layer -> widths.add(layer.width()));
    widths.add(outputs.size());
    return List.copyOf(widths);
  }

  @Override
  public Network build() {
    List<List<Affine>> built = new ArrayList<>();
    IntFunction<Affine> before = signal -> graph.signal(signal).form();
    for (Layer layer : layers) {
      built.add(layer.build(before));
      before = layer.reader(graph);
    }
    IntFunction<Affine> last = before;
    built.add(outputs.stream().map(output -> output.substitute(last)).toList());
    return new Network(graph.inputs(), built);
  }

  private Layer addLayer(int depth) {
    Layer layer = new Layer();
    List<Wire> born = new ArrayList<>();
    int reader = schedule.start(depth);
    for (Affine form : serve(depth)) {
      int signal = schedule.signal(reader++);
      Wire wire = Objects.requireNonNull(innerWires.remove(signal));
      if (graph.signal(signal).role() == ReluGraph.Role.NEURON) {
        layer.addNeuron(signal, form);
        born.add(wire);
      } else {
        layer.addLink(signal, form);
        wires.add(wire);
      }
    }
    carry(new Freight(graph, layer), schedule.start(depth + 1));
    wires.addAll(born);
    layers.add(layer);
    return layer;
  }

  /** Takes a layer's readers off the wires, and gives their forms. */
  private List<Affine> serve(int depth) {
    int from = schedule.start(depth);
    int to = schedule.start(depth + 1);
    List<Affine.Sum> sums = new ArrayList<>();
    for (int reader = from; reader < to; reader++) {
      Affine form = schedule.form(reader);
      Affine.Sum sum = Affine.sum().add(form.constant());
      sums.add(bus.isEmpty() ? sum : sum.add(graph.leafPart(form)));
    }
    List<Wire> waiting = new ArrayList<>();
    for (Wire wire : wires) {
      Affine readers = wire.readers();
      int served = 0;
      for (; served < readers.size() && readers.variable(served) < to; served++) {
        sums.get(readers.variable(served) - from).add(readers.weight(served), wire.signal());
      }
      if (served == 0) {
        waiting.add(wire);
      } else if (served < readers.size()) {
        waiting.add(new Wire(wire.signal(), ReluGraph.select(readers, reader -> reader >= to)));
      }
    }
    wires = waiting;
    return sums.stream().map(Affine.Sum::build).toList();
  }

  /** Carries what the readers from some number on are waiting for. */
  private void carry(Freight freight, int firstWaiting) {
    bus = bus.stream().filter(input -> lastReaders[input] >= firstWaiting).toList();
    List<Load> inputs = bus.stream().map(input -> freight.alone(input, Affine.ZERO)).toList();
    List<Load> loads = freight.plan(wires);
    int cost = Freight.cost(inputs) + Freight.cost(loads);
    if (!bus.isEmpty() && schedule.readers() - firstWaiting <= 2 * cost) {
      List<Wire> all = new ArrayList<>(wires);
      all.addAll(schedule.wires(firstWaiting, s -> graph.signal(s).depth() == 0).values());
      List<Load> withoutBus = freight.plan(all);
      if (Freight.cost(withoutBus) < cost) {
        bus = List.of();
        inputs = List.of();
        loads = withoutBus;
      }
    }
    inputs.forEach(freight::ship);
    wires = loads.stream().map(freight::ship).collect(Collectors.toCollection(ArrayList::new));
  }
}
