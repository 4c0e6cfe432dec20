package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.Derivation;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.SkipConnections.Bundle;
import dev.cpwl.synthesis.layers.SkipConnections.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cuts a scheduled graph into layers that no connection skips.
 *
 * <p>A reader of a later layer is <em>waiting</em>. The invariant is that the part of its form
 * which the layers so far determine equals the sum of its entries in the {@link Column columns},
 * plus its leaves while the inputs are <em>on the bus</em>, that is, carried one by one for all
 * readers. A reader with no entry yet is not visited, so the work is proportional to the
 * connections made. Once so few readers wait that it is cheaper, the bus ends and their leaves
 * become columns too.
 */
final class Layering {

  private final ReluGraph graph;
  private final Schedule schedule;
  private final Map<Integer, Column> innerColumns;
  private final int[] lastReaders;
  private final List<Layer> layers = new ArrayList<>();
  private List<Column> columns = new ArrayList<>();
  private List<Integer> bus;
  private List<Affine> outputs = List.of();

  /**
   * A layout that keeps only its widths, and is cut again if its network is wanted. Most programs
   * never ask for that, and the graph would take a third of a large mesh's memory.
   */
  private record Counted(
      Circuit circuit, List<Interval> box, Strategy strategy, List<Integer> widths)
      implements Layout {
    @Override
    public Built build(Budget budget) {
      return cut(circuit, box, strategy, layers -> Long.MAX_VALUE, budget)
          .orElseThrow()
          .build(budget);
    }
  }

  private Layering(ReluGraph graph, Schedule schedule) {

    this.graph = graph;
    this.schedule = schedule;
    this.innerColumns = schedule.columns(0, signal -> graph.signal(signal).depth() > 0);
    this.lastReaders = schedule.lastReaders();
    this.bus = IntStream.range(0, graph.inputs()).boxed().toList();
  }

  /**
   * A circuit's layers by one strategy.
   *
   * @param limit for a number of layers, the most hidden neurons that are worth having
   * @return empty as soon as they take more than that
   */
  static Optional<Layout> of(
      Circuit circuit,
      List<Interval> box,
      Strategy strategy,
      IntToLongFunction limit,
      Budget budget) {
    return cut(circuit, box, strategy, limit, budget)
        .map(layering -> new Counted(circuit, box, strategy, layering.widths()));
  }

  private static Optional<Layering> cut(
      Circuit circuit,
      List<Interval> box,
      Strategy strategy,
      IntToLongFunction limit,
      Budget budget) {
    ReluGraph graph = new ReluGraph(box);
    List<Affine> outputs = new GateExpander(circuit, graph, box, strategy).expand(budget);
    Schedule schedule = new Schedule(graph, outputs, strategy);
    Layering layering = new Layering(graph, schedule);
    long most = limit.applyAsLong(schedule.depth() + 1);
    long neurons = 0;
    for (int depth = 1; depth <= schedule.depth() && neurons <= most; depth++) {
      budget.check();
      neurons += layering.addLayer(depth).width();
    }
    if (neurons > most) {
      return Optional.empty();
    }
    layering.outputs = layering.serve(schedule.depth() + 1);
    return Optional.of(layering);
  }

  private List<Integer> widths() {
    List<Integer> widths = new ArrayList<>(List.of(graph.inputs()));
    layers.forEach(layer -> widths.add(layer.width()));
    widths.add(outputs.size());
    return List.copyOf(widths);
  }

  private Layout.Built build(Budget budget) {
    List<List<Affine>> built = new ArrayList<>();
    IntFunction<Affine> before = signal -> graph.signal(signal).form();
    for (Layer layer : layers) {
      built.add(layer.build(before, budget));
      before = layer.reader();
    }
    IntFunction<Affine> last = before;
    built.add(outputs.stream().map(output -> output.substitute(last)).toList());
    return new Layout.Built(
        new Network(graph.inputs(), built),
        new Derivation(graph.steps(), layers.stream().map(Layer::claims).toList()));
  }

  private Layer addLayer(int depth) {
    Layer layer = new Layer(graph);
    List<Column> born = new ArrayList<>();
    int reader = schedule.start(depth);
    for (Affine form : serve(depth)) {
      int signal = schedule.signal(reader++);
      Column column = Objects.requireNonNull(innerColumns.remove(signal));
      if (graph.signal(signal).role() == ReluGraph.Role.NEURON) {
        layer.addNeuron(signal, form);
        born.add(column);
      } else {
        layer.addLink(signal, form);
        columns.add(column);
      }
    }
    carry(new SkipConnections(graph, layer), schedule.start(depth + 1));
    columns.addAll(born);
    layers.add(layer);
    return layer;
  }

  /** Removes the rows of a layer's readers from the columns, and gives those readers' forms. */
  private List<Affine> serve(int depth) {
    int from = schedule.start(depth);
    int to = schedule.start(depth + 1);
    List<Affine.Sum> sums = new ArrayList<>();
    for (int reader = from; reader < to; reader++) {
      Affine form = schedule.form(reader);
      Affine.Sum sum = Affine.sum().add(form.constant());
      sums.add(bus.isEmpty() ? sum : sum.add(graph.leafPart(form)));
    }
    List<Column> waiting = new ArrayList<>();
    for (Column column : columns) {
      Affine readers = column.readers();
      int served = 0;
      for (; served < readers.size() && readers.variable(served) < to; served++) {
        sums.get(readers.variable(served) - from).add(readers.weight(served), column.signal());
      }
      if (served == 0) {
        waiting.add(column);
      } else if (served < readers.size()) {
        waiting.add(new Column(column.signal(), ReluGraph.select(readers, reader -> reader >= to)));
      }
    }
    columns = waiting;
    return sums.stream().map(Affine.Sum::build).toList();
  }

  /** Carries what the readers from some number on are waiting for. */
  private void carry(SkipConnections skips, int firstWaiting) {
    bus = bus.stream().filter(input -> lastReaders[input] >= firstWaiting).toList();
    List<Bundle> inputs = bus.stream().map(input -> skips.alone(input, Affine.ZERO)).toList();
    List<Bundle> bundles = skips.plan(columns);
    int cost = SkipConnections.cost(inputs) + SkipConnections.cost(bundles);
    if (!bus.isEmpty() && schedule.readers() - firstWaiting <= 2 * cost) {
      List<Column> all = new ArrayList<>(columns);
      all.addAll(schedule.columns(firstWaiting, s -> graph.signal(s).depth() == 0).values());
      List<Bundle> withoutBus = skips.plan(all);
      if (SkipConnections.cost(withoutBus) < cost) {
        bus = List.of();
        inputs = List.of();
        bundles = withoutBus;
      }
    }
    inputs.forEach(skips::place);
    columns = bundles.stream().map(skips::place).collect(Collectors.toCollection(ArrayList::new));
  }
}
