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
import dev.cpwl.model.ir.DotProduct;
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

/**
 * A polyhedron that holds a branch, for ties and unbounded inputs, which doubles cannot decide.
 * Each unit that is affine on the branch is replaced by its map. Each other one is a further
 * coordinate after the inputs, free but for its range and the supporting lines of a convex or
 * concave polyline. A row that needs too many coordinates is left out, which only adds points.
 * Where no constraint reads a unit with a kink, the polyhedron is the branch itself.
 */
public final class ExactRelaxation {
  private final Branch branch;
  private final UnitGraph graph;
  private final int maxUnits;

  /** The affine units met so far, as forms of the inputs and of the units that have a kink. */
  private final Map<Integer, Affine> expansions = new HashMap<>();

  /** The signals of the units with a kink that the constraints or the objective read. */
  private final TreeSet<Integer> read = new TreeSet<>();

  /** The signals of the units that are coordinates. */
  private final TreeSet<Integer> free = new TreeSet<>();

  private final List<Condition.Below> rows = new ArrayList<>();
  private final Affine objective;
  private final Cell cell;
  private int nonlinear;

  ExactRelaxation(Branch branch, int maxUnits) {
    this.branch = branch;
    this.graph = branch.query.units;
    this.maxUnits = maxUnits;
    branch.sides.forEach(side -> add(side.form(), side.strict));
    addBox();
    for (Constraint constraint : branch.constraints) {
      Affine form = expand(constraint.form());
      read.addAll(unitsOf(form));
      nonlinear += unitsOf(form).isEmpty() ? 0 : 1;
      add(form, constraint.strict);
    }
    objective = expand(branch.query.objective.map(own -> own.form).orElse(Affine.ZERO));
    read.addAll(unitsOf(objective));
    for (Integer unit = free.lower(graph.signals()); unit != null; unit = free.lower(unit)) {
      addRowsOf(graph.unit(unit), Affine.ofVariable(unit));
    }
    cell = cellOfRows();
  }

  /**
   * A side that is only an exact one rounded is left out, since doubles could not tell the two
   * apart.
   */
  private void addBox() {
    List<Interval> exact = branch.sides();
    for (int axis = 0; axis < graph.inputs; axis++) {
      double low = branch.known.boxLow[axis];
      double high = branch.known.boxHigh[axis];
      add(
          Interval.between(
              low > exact.get(axis).lowAsDouble() ? low : Double.NaN,
              high < exact.get(axis).highAsDouble() ? high : Double.NaN),
          Affine.ofVariable(axis));
    }
  }

  /** The range is widened to multiples of a power of two, which keeps its numbers short. */
  private void addRowsOf(Unit unit, Affine value) {
    double low = -unit.ceiling(branch.known, -1);
    double high = unit.ceiling(branch.known, 1);
    double step = Math.ulp((float) (high - low)) * 0x1p16;
    add(
        Interval.between((Math.floor(low / step) - 1) * step, (Math.ceil(high / step) + 1) * step),
        value);
    unit.supports(branch.known, value).forEach(support -> add(expand(support), false));
  }

  private void add(Interval range, Affine form) {
    range.halfSpacesOf(form).forEach(end -> add(end, false));
  }

  private List<Integer> unitsOf(Affine form) {
    return form.variables().filter(signal -> signal >= graph.inputs).boxed().toList();
  }

  private void add(Affine form, boolean strict) {
    List<Integer> unseen = unitsOf(form).stream().filter(unit -> !free.contains(unit)).toList();
    if (free.size() + unseen.size() <= maxUnits) {
      free.addAll(unseen);
      rows.add(new Condition.Below(form, strict));
    }
  }

  private Cell cellOfRows() {
    Map<Integer, Affine> axes = new HashMap<>();
    free.forEach(unit -> axes.put(unit, Affine.ofVariable(graph.inputs + axes.size())));
    Cell space = Cell.space(graph.inputs + axes.size());
    List<HalfSpace> halfSpaces = new ArrayList<>();
    for (Condition.Below row : rows) {
      Affine form = row.form().substitute(own -> axes.getOrDefault(own, Affine.ofVariable(own)));
      halfSpaces.add(new HalfSpace(space.rowOf(form), row.strict()));
    }
    return space.cut(halfSpaces);
  }

  /** A form with the affine units replaced, in their order, so that no recursion is needed. */
  private Affine expand(Affine form) {
    TreeMap<Integer, Affine> maps = new TreeMap<>();
    Deque<Affine> open = new ArrayDeque<>(List.of(form));
    while (!open.isEmpty()) {
      for (int unit : unitsOf(open.pop())) {
        if (!expansions.containsKey(unit)
            && !maps.containsKey(unit)
            && graph.unit(unit).kink(branch.known).isEmpty()) {
          Affine map = graph.unit(unit).affineMap(branch.known);
          maps.put(unit, map);
          open.push(map);
        }
      }
    }
    maps.forEach((unit, map) -> expansions.put(unit, substitute(map)));
    return substitute(form);
  }

  /** Like {@link Affine#substitute}, but far quicker where many terms fall on few variables. */
  private Affine substitute(Affine form) {
    Budget.UNLIMITED.check();
    Map<Integer, DotProduct> weights = new TreeMap<>();
    DotProduct constant = new DotProduct();
    for (int term = 0; term < form.size(); term++) {
      Affine value = expansions.get(form.variable(term));
      value = value == null ? Affine.ofVariable(form.variable(term)) : value;
      constant.add(form.weight(term), value.constant());
      for (int inner = 0; inner < value.size(); inner++) {
        weights
            .computeIfAbsent(value.variable(inner), unseen -> new DotProduct())
            .add(form.weight(term), value.weight(inner));
      }
    }
    Affine.Sum sum = Affine.sum().add(form.constant()).add(constant.value());
    weights.forEach((signal, weight) -> sum.add(weight.value(), signal));
    return sum.build();
  }

  /** The polyhedron, whose first coordinates are the inputs. */
  public Cell cell() {
    return cell;
  }

  /** The query's objective, or 0, where there are no {@link #kinksRead}. */
  public Row objective() {
    return cell.rowOf(objective);
  }

  /** How many of the constraints read a unit with a kink. */
  public int nonlinearConstraints() {
    return nonlinear;
  }

  /** A kink of each unit that the constraints or the objective read, in the units' order. */
  public List<Kink> kinksRead() {
    return read.stream().map(this::kinkOf).toList();
  }

  /** A kink of the first unit that another kink's operand reads; empty if that is affine. */
  public Optional<Kink> kinkBefore(Kink kink) {
    Operand operand = element(graph.operands, kink.operand(), "operand");
    return unitsOf(expand(operand.form)).stream().findFirst().map(this::kinkOf);
  }

  private Kink kinkOf(int unit) {
    return graph.unit(unit).kink(branch.known).orElseThrow();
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
