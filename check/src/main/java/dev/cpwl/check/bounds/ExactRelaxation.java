package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A polyhedron that holds a branch, for ties and unbounded inputs, which doubles cannot decide.
 * Each unit that is affine on the branch is replaced by its map. Each other one that a constraint
 * reads is a further coordinate after the inputs, free but for the supporting lines of a convex or
 * concave polyline. With no such coordinate, the polyhedron is the branch itself.
 */
public final class ExactRelaxation {
  private final Branch branch;
  private final UnitGraph graph;

  /** The units met so far, as forms of the inputs and of the units that have a kink. */
  private final Map<Integer, Affine> expansions = new HashMap<>();

  /** The signals of the units with a kink that are coordinates. */
  private final TreeSet<Integer> free = new TreeSet<>();

  private final List<Integer> read;
  private final Cell cell;
  private final Row objective;

  ExactRelaxation(Branch branch, int supported) {
    this.branch = branch;
    this.graph = branch.query.units;
    List<Condition.Below> rows = new ArrayList<>();
    for (Constraint constraint : branch.sides) {
      rows.add(new Condition.Below(constraint.form(), constraint.strict));
    }
    for (int axis = 0; axis < graph.inputs; axis++) {
      Interval range = Interval.between(branch.known.boxLow[axis], branch.known.boxHigh[axis]);
      range
          .halfSpacesOf(Affine.ofVariable(axis))
          .forEach(side -> rows.add(new Condition.Below(side, false)));
    }
    for (Constraint constraint : branch.constraints) {
      rows.add(new Condition.Below(expand(constraint.form()), constraint.strict));
    }
    Affine goal = expand(branch.query.objective.map(own -> own.form).orElse(Affine.ZERO));
    read = List.copyOf(free);
    Integer signal = free.lower(graph.signals());
    for (int left = supported; left > 0 && signal != null; left--, signal = free.lower(signal)) {
      for (Affine support : graph.unit(signal).supports(branch.known, Affine.ofVariable(signal))) {
        rows.add(new Condition.Below(expand(support), false));
      }
    }
    Map<Integer, Affine> axes = new HashMap<>();
    free.forEach(unit -> axes.put(unit, Affine.ofVariable(graph.inputs + axes.size())));
    Cell space = Cell.space(graph.inputs + axes.size());
    Function<Affine, Row> rowOf =
        form -> space.rowOf(form.substitute(own -> axes.getOrDefault(own, Affine.ofVariable(own))));
    cell =
        space.cut(
            rows.stream()
                .map(row -> new HalfSpace(rowOf.apply(row.form()), row.strict()))
                .toList());
    objective = rowOf.apply(goal);
  }

  /** Replaces the affine units in a form, and makes coordinates of the units that are left. */
  private Affine expand(Affine form) {
    TreeMap<Integer, Affine> maps = new TreeMap<>();
    Deque<Affine> open = new ArrayDeque<>(List.of(form));
    while (!open.isEmpty()) {
      for (int signal : open.pop().variables().toArray()) {
        if (signal >= graph.inputs
            && !expansions.containsKey(signal)
            && !maps.containsKey(signal)
            && graph.unit(signal).kink(branch.known).isEmpty()) {
          Affine map = graph.unit(signal).affineMap(branch.known);
          maps.put(signal, map);
          open.push(map);
        }
      }
    }
    maps.forEach((signal, map) -> expansions.put(signal, substitute(map)));
    Affine expanded = substitute(form);
    expanded.variables().filter(signal -> signal >= graph.inputs).forEach(free::add);
    return expanded;
  }

  private Affine substitute(Affine form) {
    Budget.UNLIMITED.check();
    return form.substitute(signal -> expansions.getOrDefault(signal, Affine.ofVariable(signal)));
  }

  /** The polyhedron, whose first coordinates are the inputs. */
  public Cell cell() {
    return cell;
  }

  /** The query's objective in the cell's coordinates; 0 if it has none. */
  public Row objective() {
    return objective;
  }

  /** A kink of each unit that the constraints or the objective read, from the first unit. */
  public List<Kink> kinksRead() {
    return read.stream().map(this::kinkOf).toList();
  }

  /** A kink of the first unit that is a coordinate, if there is one. */
  public Optional<Kink> firstKink() {
    return free.stream().findFirst().map(this::kinkOf);
  }

  private Kink kinkOf(int signal) {
    return graph.unit(signal).kink(branch.known).orElseThrow();
  }

  /** The branch, as shown to be empty by a contradiction on the cell. */
  public Branch emptied(Farkas contradiction) {
    require(cell.isEmpty(contradiction), "a branch's polyhedron is not shown to be empty");
    Enclosure none = branch.known.copyBox();
    none.empty = true;
    return branch.with(none, branch.constraints);
  }

  /**
   * The branch in a narrower box.
   *
   * @param lows for each input, a certificate that bounds it from below on the cell
   * @param highs the same from above
   */
  public Branch boxed(List<Farkas> lows, List<Farkas> highs) {
    Enclosure boxed = branch.known.copyBox();
    for (int axis = 0; axis < graph.inputs; axis++) {
      Row input = Row.axis(axis, cell.dimension());
      boxed.narrowInput(
          axis,
          -cell.bound(cell.zero(), input, element(lows, axis, "certificate")),
          cell.bound(input, cell.zero(), element(highs, axis, "certificate")));
    }
    return branch.with(boxed, branch.constraints);
  }
}
