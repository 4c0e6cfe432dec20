package dev.cpwl.synthesis.listing;

import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.pieces.StepPlan;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Cuts a cell into the parts where a gate has one affine map. Gates are continuous, so the parts
 * share their boundaries, and a full-dimensional cell needs only its full-dimensional parts. The
 * operands of the gates that it takes are already affine maps of the inputs.
 */
final class GateSplitter {
  /** Part of a cell, and a gate's affine map on it. */
  record GatePart(Polyhedron cell, Row map) {
    GatePart(Polyhedron cell, Affine map) {
      this(cell, Row.of(map, cell.dimension()));
    }
  }

  private final Polyhedron cell;
  private final int signal;
  private final Work work;
  private final Budget budget;
  private final StepPlan<GatePart> plan = new StepPlan<>();

  GateSplitter(Polyhedron cell, int signal, Work work, Budget budget) {
    this.cell = cell;
    this.signal = signal;
    this.work = work;
    this.budget = budget;
  }

  StepPlan<GatePart> extremum(Extremum.Kind kind, List<Row> maps) {
    List<Row> rows = kind == Extremum.Kind.MAX ? maps : maps.stream().map(Row::negate).toList();
    Set<List<BigInteger>> seen = new HashSet<>();
    SortedMap<Integer, GatePart> parts = new TreeMap<>();
    for (int winner = 0; winner < maps.size(); winner++) {
      budget.check();
      Optional<Polyhedron> part =
          seen.add(numbersOf(maps.get(winner))) ? whereLargest(rows, winner) : Optional.empty();
      if (part.isPresent() && part.get().equals(cell)) {
        parts.clear();
        parts.put(winner, new GatePart(cell, maps.get(winner)));
        break;
      }
      if (part.isPresent()) {
        parts.put(winner, new GatePart(part.get(), maps.get(winner)));
      }
    }
    plan.step(new ListingStep.Winners(signal, List.copyOf(parts.keySet())));
    parts.values().forEach(plan::part);
    return plan;
  }

  /** Two rows in lowest terms are the same map just if they have the same numbers. */
  private static List<BigInteger> numbersOf(Row row) {
    List<BigInteger> numbers = new ArrayList<>(Arrays.asList(row.entries()));
    numbers.add(row.denominator());
    return numbers;
  }

  private Optional<Polyhedron> whereLargest(List<Row> rows, int winner) {
    Polyhedron part = cell;
    // Rivals are met in a scattered order: sorted ones would each shave a little off the last cut.
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(rows.size());
    for (int turn = 0; turn < 1 << bits; turn++) {
      int rival = Integer.reverse(turn) >>> (Integer.SIZE - bits);
      if (rival >= rows.size() || rival == winner) {
        continue;
      }
      work.spend(1 + part.effort() / 512);
      if (part.isEnumerated() && part.isAtMost(rows.get(rival), rows.get(winner), Slack.NONE)) {
        continue;
      }
      work.cuts(1, part);
      Optional<Polyhedron> smaller =
          part.cut(HalfSpace.of(rows.get(rival).minus(rows.get(winner))));
      if (smaller.isEmpty() || smaller.get().isFullDimensional() != cell.isFullDimensional()) {
        return Optional.empty();
      }
      part = smaller.get();
    }
    return Optional.of(part);
  }

  StepPlan<GatePart> curve(Curve gate) {
    Polyline line = gate.line();
    Interval range = cell.range(rowOf(gate.argument()));
    int first = range.low().map(line::segmentAt).orElse(0);
    int end = range.high().map(line::segmentAt).orElse(line.size());
    // A range that ends on a point only touches the segment after it.
    int last =
        end > first && range.high().equals(Optional.of(line.xs().get(end - 1))) ? end - 1 : end;
    work.allow(last - first);
    work.cuts(2L * (last - first), cell);
    List<Row> past =
        IntStream.range(first, last)
            .mapToObj(i -> rowOf(gate.argument().plus(line.xs().get(i).negate())))
            .toList();
    List<GatePart> parts =
        budget.map(
            "listing a table",
            last - first + 1,
            offset -> {
              List<Row> rows = new ArrayList<>();
              if (offset > 0) {
                rows.add(past.get(offset - 1).negate());
              }
              if (offset < past.size()) {
                rows.add(past.get(offset));
              }
              return new GatePart(
                  cell.cutBy(rows).orElseThrow(), line.affineMap(first + offset, gate.argument()));
            });
    halve(parts, past, first);
    return plan;
  }

  /** Plans some segments as a balanced search among the points between them. */
  private void halve(List<GatePart> parts, List<Row> past, int first) {
    if (past.isEmpty()) {
      plan.step(new ListingStep.Segment(signal, first)).part(parts.get(0));
      return;
    }
    int middle = past.size() / 2;
    plan.step(new ListingStep.Split(HalfSpace.of(past.get(middle))));
    halve(parts.subList(0, middle + 1), past.subList(0, middle), first);
    halve(
        parts.subList(middle + 1, parts.size()),
        past.subList(middle + 1, past.size()),
        first + middle + 1);
  }

  StepPlan<GatePart> grid(Grid gate) {
    Deque<Polyhedron> open = new ArrayDeque<>(List.of(cell));
    while (!open.isEmpty()) {
      budget.check();
      work.allow((long) plan.parts().size() + open.size());
      List<Boolean> answers = new ArrayList<>();
      Affine map =
          gate.affineMap(
              form -> {
                answers.add(keepToOneSide(open, rowOf(form)));
                return answers.get(answers.size() - 1);
              });
      plan.step(new ListingStep.Simplex(signal, answers)).part(new GatePart(open.pop(), map));
    }
    return plan;
  }

  /**
   * Halves the cell on top of a stack if a row changes sign in it, and tells whether the row is at
   * most 0 on the cell that is then on top.
   */
  private boolean keepToOneSide(Deque<Polyhedron> open, Row row) {
    Polyhedron top = open.getFirst();
    work.cuts(1, top);
    if (top.isBeyond(row)) {
      return false;
    }
    if (!top.isBeyond(row.negate())) {
      open.pop();
      open.push(top.cut(HalfSpace.of(row.negate())).orElseThrow());
      open.push(top.cut(HalfSpace.of(row)).orElseThrow());
      plan.step(new ListingStep.Split(HalfSpace.of(row)));
    }
    return true;
  }

  private Row rowOf(Affine form) {
    return Row.of(form, cell.dimension());
  }
}
