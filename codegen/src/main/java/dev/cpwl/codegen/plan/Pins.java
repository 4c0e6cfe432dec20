package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the hyperplanes on one signal that may border a piece which is a constant or an input. A
 * piece with the affine map p meets its neighbour at such a hyperplane only if the neighbour's map
 * is p plus a line in that signal, and a max or min has the two beneath different operands.
 */
final class Pins {
  /** A form as {@code base + line}, where the base is 0 or an input. */
  record Split(Affine base, Affine line, Set<PinnedLine.Pin> pins) {}

  /** Each gate looks this far down; a max of mins under a clamp needs four levels. */
  private static final int DEPTH = 8;

  private final Circuit circuit;
  private final Map<Affine, Split> splits = new HashMap<>();

  Pins(Circuit circuit) {
    this.circuit = circuit;
    for (Gate gate : circuit.gates()) {
      if (gate instanceof Extremum extremum) {
        pin(extremum);
      }
    }
  }

  Optional<Split> of(Affine form) {
    return Optional.ofNullable(splits.get(form));
  }

  private void pin(Extremum gate) {
    Map<Affine, Integer> sides = new LinkedHashMap<>();
    for (int side = 0; side < gate.operands().size(); side++) {
      Set<Affine> maps = new LinkedHashSet<>();
      collect(gate.operands().get(side), DEPTH, maps);
      for (Affine map : maps) {
        sides.merge(map, side, (first, second) -> -1);
      }
    }
    List<Affine> plain =
        sides.keySet().stream().filter(map -> Bound.isLimit(map, circuit.inputs())).toList();
    sides.forEach(
        (map, side) -> {
          if (!Bound.isLimit(map, circuit.inputs()) && map.size() <= 2 && gateOf(map).isEmpty()) {
            plain.stream()
                .filter(other -> side < 0 || !side.equals(sides.get(other)))
                .forEach(other -> pin(map, other, gate.kind()));
          }
        });
  }

  private void collect(Affine form, int depth, Set<Affine> maps) {
    if (form.size() <= 2 && maps.add(form) && depth > 0) {
      gateOf(form).ifPresent(gate -> gate.operands().forEach(o -> collect(o, depth - 1, maps)));
    }
  }

  private Optional<Extremum> gateOf(Affine form) {
    return form.isVariable()
            && form.variable(0) >= circuit.inputs()
            && circuit.gates().get(form.variable(0) - circuit.inputs()) instanceof Extremum gate
        ? Optional.of(gate)
        : Optional.empty();
  }

  /** A form keeps the first base that it is given. */
  private void pin(Affine map, Affine other, Extremum.Kind kind) {
    Affine base = other.withConstant(BigFraction.ZERO);
    Affine line = map.minus(base);
    boolean swamped =
        !base.isConstant()
            && Math.abs(map.weightOf(base.variable(0)).doubleValue()) * SegmentRows.PROPORTION < 1;
    if (line.size() == 1 && !swamped) {
      Split split =
          splits.computeIfAbsent(map, key -> new Split(base, line, new LinkedHashSet<>()));
      if (split.base().equals(base)) {
        split.pins().add(new PinnedLine.Pin(kind, other.constant()));
      }
    }
  }
}
