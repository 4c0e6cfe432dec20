package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Chooses what a layer carries for the readers in later layers.
 *
 * <p>What they want from the earlier layers is a matrix, with a column for each signal and a row
 * for each reader. Any factoring of it will do, and the rank would be the least. Two cheap steps
 * come close. Signals whose columns are parallel travel as one sum. Then each connected block
 * travels as its columns or as its distinct rows, whichever takes fewer neurons.
 */
final class Freight {
  /** A signal, and its weight in each reader that still waits for it. */
  record Wire(int signal, Affine readers) {}

  /**
   * A sum of signals that travels as one value.
   *
   * @param cost the neurons that it takes
   */
  record Load(Affine signals, Affine readers, int cost) {}

  private final ReluGraph graph;
  private final Layer layer;

  Freight(ReluGraph graph, Layer layer) {
    this.graph = graph;
    this.layer = layer;
  }

  static int cost(List<Load> loads) {
    return loads.stream().mapToInt(Load::cost).sum();
  }

  /** Loads that give every reader what the wires do. */
  List<Load> plan(List<Wire> wires) {
    List<Load> loads = new ArrayList<>();
    for (List<Load> block : blocks(bundle(wires))) {
      List<Load> rows = block.size() == 1 ? block : rows(block);
      loads.addAll(cost(rows) < cost(block) ? rows : block);
    }
    return loads;
  }

  /** The load of one signal. */
  Load alone(int signal, Affine readers) {
    int cost = layer.cost(layer.source(signal), graph.signal(signal).range());
    return new Load(Affine.ofVariable(signal), readers, cost);
  }

  /** Puts a load on the layer, and gives the wire on which it goes on. */
  Wire ship(Load load) {
    if (load.signals.size() == 1) {
      int signal = load.signals.variable(0);
      layer.carry(signal, layer.source(signal), graph.signal(signal).range());
      return new Wire(signal, load.readers.times(load.signals.weight(0)));
    }
    Range range = graph.range(load.signals);
    int sum = graph.add(new ReluGraph.Signal(ReluGraph.Role.LINK, load.signals, range, 1));
    layer.carry(sum, load.signals, range);
    return new Wire(sum, load.readers);
  }

  private Load load(Affine signals, Affine readers) {
    return signals.size() == 1
        ? alone(signals.variable(0), readers.times(signals.weight(0)))
        : new Load(signals, readers, layer.cost(signals, graph.range(signals)));
  }

  private List<Load> bundle(List<Wire> wires) {
    Map<Direction, List<Wire>> parallel = new LinkedHashMap<>();
    for (Wire wire : wires) {
      parallel.computeIfAbsent(new Direction(wire.readers), key -> new ArrayList<>(2)).add(wire);
    }
    List<Load> loads = new ArrayList<>();
    for (List<Wire> group : parallel.values()) {
      List<Load> apart = group.stream().map(wire -> alone(wire.signal, wire.readers)).toList();
      if (group.size() > 1) {
        Affine readers = group.get(0).readers;
        Affine.Sum sum = Affine.sum();
        group.forEach(wire -> sum.add(Direction.scale(wire.readers, readers), wire.signal));
        Load together = load(sum.build(), readers);
        apart = together.cost < cost(apart) ? List.of(together) : apart;
      }
      loads.addAll(apart);
    }
    return loads;
  }

  /** The groups of loads that are joined by common readers. */
  private static Collection<List<Load>> blocks(List<Load> loads) {
    int[] parents = IntStream.range(0, loads.size()).toArray();
    Map<Integer, Integer> firstLoads = new HashMap<>();
    for (int load = 0; load < loads.size(); load++) {
      Affine readers = loads.get(load).readers;
      for (int term = 0; term < readers.size(); term++) {
        Integer other = firstLoads.putIfAbsent(readers.variable(term), load);
        if (other != null) {
          parents[root(parents, load)] = root(parents, other);
        }
      }
    }
    Map<Integer, List<Load>> blocks = new LinkedHashMap<>();
    for (int load = 0; load < loads.size(); load++) {
      blocks.computeIfAbsent(root(parents, load), key -> new ArrayList<>(2)).add(loads.get(load));
    }
    return blocks.values();
  }

  private static int root(int[] parents, int member) {
    int at = member;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  /** The same block as one load for each distinct partial sum that a reader waits for. */
  private List<Load> rows(List<Load> block) {
    SortedMap<Integer, Affine.Sum> rows = new TreeMap<>();
    for (Load load : block) {
      for (int term = 0; term < load.readers.size(); term++) {
        rows.computeIfAbsent(load.readers.variable(term), key -> Affine.sum())
            .add(load.readers.weight(term), load.signals);
      }
    }
    record Shared(Affine signals, Affine.Sum readers) {}
    Map<Direction, Shared> distinct = new LinkedHashMap<>();
    rows.forEach(
        (reader, sum) -> {
          Affine row = sum.build();
          Shared shared =
              distinct.computeIfAbsent(new Direction(row), key -> new Shared(row, Affine.sum()));
          shared.readers.add(Direction.scale(row, shared.signals), reader);
        });
    return distinct.values().stream().map(row -> load(row.signals, row.readers.build())).toList();
  }
}
