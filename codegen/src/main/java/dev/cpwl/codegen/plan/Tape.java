package dev.cpwl.codegen.plan;

import dev.cpwl.model.ir.Extremum;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan as data for a loop. Each instruction is an {@link Kind}, the slot of its result, a count
 * and that many operand slots. Weights are read in order from a second array.
 */
public final class Tape {
  /** The kinds of instruction. */
  public enum Kind {
    /** Reads a weight for each operand, then a constant. */
    SUM(0),
    MAX(1),
    MIN(2),
    ABS(3),
    /** After its operand comes the table's place in {@link Plan#tables}. */
    LOOKUP(4),
    /**
     * Sums that read the same slots. In place of a result it has the first of their {@link
     * #columns}. Then come the number of slots that are read, those slots, and each sum's result.
     */
    LAYER(5),
    /** After its operands comes the grid's place in {@link Plan#grids}. */
    GRID(6);

    private final int code;

    Kind(int code) {
      this.code = code;
    }

    public int code() {
      return code;
    }
  }

  private final Plan plan;
  private final Slots slots;
  private final IntStream.Builder building = IntStream.builder();
  private final DoubleStream.Builder weighing = DoubleStream.builder();
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final List<double[]> columns = new ArrayList<>();
  private final Map<Segments, Integer> tables = new HashMap<>();
  private final Map<GridValues, Integer> grids = new HashMap<>();
  private final int[] code;
  private final double[] weights;
  private final List<Start> starts = new ArrayList<>();
  private int length;
  private int weighed;
  private int widest;

  /** Where an instruction starts: at its first value, in the code, and among the weights. */
  private record Start(int value, int place, int weight) {}

  public Tape(Plan plan) {
    this.plan = plan;
    List<Integer> order = IntStream.range(plan.inputs(), plan.size()).boxed().toList();
    slots = new Slots(plan, order, value -> plan.step(value).operands());
    plan.tables().forEach(table -> tables.put(table, tables.size()));
    plan.grids().forEach(grid -> grids.put(grid, grids.size()));
    for (int value = plan.inputs(); value < plan.size(); ) {
      int end = endOfLayer(plan, value);
      if (end - value >= DenseOrder.MIN_ROWS) {
        start(value);
        layer(value, end);
      } else {
        for (int each = value; each < end; each++) {
          start(each);
          plan.step(each).accept(new Encoder(slots.of(each)));
        }
      }
      value = end;
    }
    start(plan.size());
    code = building.build().toArray();
    weights = weighing.build().toArray();
  }

  public int[] code() {
    return code.clone();
  }

  public double[] weights() {
    return weights.clone();
  }

  /** For each layer, the weights that each operand has in its sums, then their constants. */
  public List<double[]> columns() {
    return columns.stream().map(double[]::clone).toList();
  }

  public int instructions() {
    return starts.size() - 1;
  }

  /**
   * The runs of consecutive instructions that one value needs. Each is three ints: its start and
   * its end in the code, and the place of its first weight. Skipping the rest changes no slot that
   * these read.
   */
  public int[] runs(int value) {
    BitSet needed = plan.needed(value);
    BitSet kept = new BitSet();
    for (int i = 0; i < instructions(); i++) {
      kept.set(i, !needed.get(starts.get(i).value(), starts.get(i + 1).value()).isEmpty());
    }
    IntStream.Builder runs = IntStream.builder();
    for (int i = kept.nextSetBit(0); i >= 0; i = kept.nextSetBit(kept.nextClearBit(i))) {
      Start first = starts.get(i);
      runs.add(first.place()).add(starts.get(kept.nextClearBit(i)).place()).add(first.weight());
    }
    return runs.build().toArray();
  }

  /** The largest count of any instruction. */
  public int widest() {
    return widest;
  }

  /** The kinds of instruction that occur. */
  public Set<Kind> kinds() {
    return Collections.unmodifiableSet(kinds);
  }

  /** The number of slots: the inputs, the outputs, then the rest. */
  public int slots() {
    return slots.count();
  }

  /** The value after the run of sums that read the same values as the first. */
  static int endOfLayer(Plan plan, int first) {
    int end = first + 1;
    if (plan.step(first) instanceof Step.Sum sum && !sum.terms().isEmpty() && sum.ignoresZeros()) {
      List<Integer> operands = sum.operands();
      while (end < plan.size()
          && plan.step(end) instanceof Step.Sum next
          && next.ignoresZeros()
          && next.operands().equals(operands)) {
        end++;
      }
    }
    return end;
  }

  private void start(int value) {
    starts.add(new Start(value, length, weighed));
  }

  private void layer(int first, int end) {
    List<Integer> operands = new ArrayList<>(slotsOf(plan.step(first)));
    operands.add(0, operands.size());
    IntStream.range(first, end).map(slots::of).forEach(operands::add);
    emit(Kind.LAYER, columns.size(), operands);
    List<Step.Sum> rows =
        IntStream.range(first, end).mapToObj(v -> (Step.Sum) plan.step(v)).toList();
    IntStream.range(0, rows.get(0).terms().size())
        .mapToObj(term -> rows.stream().mapToDouble(r -> r.terms().get(term).weight()).toArray())
        .forEach(columns::add);
    columns.add(rows.stream().mapToDouble(Step.Sum::constant).toArray());
  }

  private Kind emit(Kind kind, int result, List<Integer> operands) {
    kinds.add(kind);
    length += 3 + operands.size();
    widest = Math.max(widest, operands.size());
    building.add(kind.code()).add(result).add(operands.size());
    operands.forEach(building::add);
    return kind;
  }

  private List<Integer> slotsOf(Step step) {
    return step.operands().stream().map(slots::of).toList();
  }

  /** Appends the instruction for one step. */
  private final class Encoder implements Step.Visitor<Kind> {
    private final int result;

    Encoder(int result) {
      this.result = result;
    }

    @Override
    public Kind sum(Step.Sum step) {
      step.terms().forEach(term -> weighing.add(term.weight()));
      weighing.add(step.constant());
      weighed += step.terms().size() + 1;
      return emit(Kind.SUM, result, slotsOf(step));
    }

    @Override
    public Kind extreme(Step.Extreme step) {
      return emit(step.kind() == Extremum.Kind.MAX ? Kind.MAX : Kind.MIN, result, slotsOf(step));
    }

    @Override
    public Kind abs(Step.Abs step) {
      return emit(Kind.ABS, result, slotsOf(step));
    }

    @Override
    public Kind lookup(Step.Lookup step) {
      return search(Kind.LOOKUP, step, Objects.requireNonNull(tables.get(step.segments())));
    }

    @Override
    public Kind interpolation(Step.Interpolation step) {
      return search(Kind.GRID, step, Objects.requireNonNull(grids.get(step.grid())));
    }

    private Kind search(Kind kind, Step step, int place) {
      return emit(kind, result, Stream.concat(slotsOf(step).stream(), Stream.of(place)).toList());
    }
  }
}
