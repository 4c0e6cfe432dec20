package dev.cpwl.codegen.plan;

import dev.cpwl.model.ir.Extremum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A plan as data for a loop. Each instruction is an {@link Op}, the slot of its result, a count and
 * that many operand slots. Weights are read in order from a second array.
 */
public final class Tape {
  /** The kinds of instruction. */
  public enum Op {
    /** Reads a weight for each operand, then a constant. */
    SUM(0),
    MAX(1),
    MIN(2),
    ABS(3),
    /** Its count is that of the operand and of {@link SegmentPool#arguments}, which follow. */
    LOOKUP(4),
    /**
     * Sums that read the same slots. In place of a result it has the first of their {@link
     * #columns}. Then come the number of slots that are read, those slots, and each sum's result.
     */
    LAYER(5);

    private final int code;

    Op(int code) {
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
  private final Set<Op> ops = EnumSet.noneOf(Op.class);
  private final List<double[]> columns = new ArrayList<>();
  private final int[] code;
  private final double[] weights;

  public Tape(Plan plan) {
    this.plan = plan;
    List<Integer> order = IntStream.range(plan.inputs(), plan.size()).boxed().toList();
    slots = new Slots(plan, order, value -> plan.step(value).operands());
    SegmentPool pool = new SegmentPool(plan);
    for (int value = plan.inputs(); value < plan.size(); ) {
      int end = endOfLayer(plan, value);
      if (end - value >= Layering.MIN_ROWS) {
        layer(value, end);
      } else {
        IntStream.range(value, end)
            .forEach(v -> plan.step(v).accept(new Encoder(slots.of(v), pool)));
      }
      value = end;
    }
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
    return List.copyOf(columns);
  }

  /** The kinds of instruction that occur. */
  public Set<Op> ops() {
    return Collections.unmodifiableSet(ops);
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

  private void layer(int first, int end) {
    List<Integer> operands = new ArrayList<>(slotsOf(plan.step(first)));
    operands.add(0, operands.size());
    IntStream.range(first, end).map(slots::of).forEach(operands::add);
    emit(Op.LAYER, columns.size(), operands);
    List<Step.Sum> rows =
        IntStream.range(first, end).mapToObj(v -> (Step.Sum) plan.step(v)).toList();
    IntStream.range(0, rows.get(0).terms().size())
        .mapToObj(term -> rows.stream().mapToDouble(r -> r.terms().get(term).weight()).toArray())
        .forEach(columns::add);
    columns.add(rows.stream().mapToDouble(Step.Sum::constant).toArray());
  }

  private Op emit(Op op, int result, List<Integer> operands) {
    ops.add(op);
    building.add(op.code()).add(result).add(operands.size());
    operands.forEach(building::add);
    return op;
  }

  private List<Integer> slotsOf(Step step) {
    return step.operands().stream().map(slots::of).toList();
  }

  /** Appends the instruction for one step. */
  private final class Encoder implements Step.Visitor<Op> {
    private final int result;
    private final SegmentPool pool;

    Encoder(int result, SegmentPool pool) {
      this.result = result;
      this.pool = pool;
    }

    @Override
    public Op sum(Step.Sum step) {
      step.terms().forEach(term -> weighing.add(term.weight()));
      weighing.add(step.constant());
      return emit(Op.SUM, result, slotsOf(step));
    }

    @Override
    public Op extreme(Step.Extreme step) {
      return emit(step.kind() == Extremum.Kind.MAX ? Op.MAX : Op.MIN, result, slotsOf(step));
    }

    @Override
    public Op abs(Step.Abs step) {
      return emit(Op.ABS, result, slotsOf(step));
    }

    @Override
    public Op lookup(Step.Lookup step) {
      weighing.add(step.segments().buckets().origin());
      List<Integer> operands = new ArrayList<>(slotsOf(step));
      operands.addAll(pool.arguments(step.segments()));
      return emit(Op.LOOKUP, result, operands);
    }
  }
}
