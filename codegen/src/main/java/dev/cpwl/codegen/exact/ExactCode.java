package dev.cpwl.codegen.exact;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.ProgramPart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A function as instructions on fractions. The first values are the inputs, and each instruction
 * gives the next: it is a {@link Kind}, a count, and that many operands.
 *
 * <p>A circuit that is proved with no error is the function. Any other is only near it, so the
 * source's own cases go first, and the circuit answers where they give no value: in a crack, or
 * outside the domain. A value that is missing makes all that read it missing.
 */
public final class ExactCode {
  /** The kinds of instruction. A number is given by its place in {@link #numbers}. */
  public enum Kind {
    /** A constant, then a weight and a value for each term. */
    SUM(2, 2),
    MAX(0, 1),
    MIN(0, 1),
    /** A value, its knots and their count. Each segment's slope and intercept follow the knots. */
    CURVE(0, 3),
    /**
     * The grid's values, then for each axis a value, its knots, their count and the stride. One
     * over the width of each cell follows the knots.
     */
    GRID(1, 4),
    /** A value and a sign. It gives 0 for true if the value's sign is less, and otherwise 1. */
    TEST(0, 2),
    /** A truth and a value for each case. It is missing if none is true. */
    CASES(0, 1),
    /** The outputs. It ends the run, unless one of them is missing. */
    RESULT(0, 1),
    /** A truth, that the point is in the domain. A decimal has no NaN, so it throws if not. */
    REQUIRE(0, 1);

    private final int firstValue;
    private final int stride;

    Kind(int firstValue, int stride) {
      this.firstValue = firstValue;
      this.stride = stride;
    }

    /** Of the places from {@code at} to {@code end} of the operands, those that name a value. */
    IntStream reads(int at, int end) {
      return IntStream.iterate(at + firstValue, place -> place < end, place -> place + stride);
    }

    static Kind of(int opcode) {
      return values()[opcode];
    }

    /** The number that stands for this kind in the code. */
    @SuppressWarnings("EnumOrdinal") // each class holds both its code and the reader of it
    public int opcode() {
      return ordinal();
    }
  }

  private final int inputs;
  private final List<Integer> code = new ArrayList<>();
  private final List<BigFraction> numbers = new ArrayList<>();
  private final Map<List<BigFraction>, Integer> places = new HashMap<>();
  private final Map<List<Integer>, Integer> values = new HashMap<>();
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);

  /** The code for a program that has the parts which {@link #wants} names. */
  public ExactCode(Program program, Outside outside) {
    inputs = program.signature().inputs();
    // No table may be empty.
    place(List.of(BigFraction.ZERO));
    List<Interval> ranges =
        outside == Outside.CLAMP
            ? program.ranges().orElseThrow()
            : Collections.nCopies(program.signature().outputs(), Interval.ALL);
    Encoder circuit = new Encoder(Graph.of(program.circuit().orElseThrow()));
    if (outside == Outside.NAN && !program.domain().isEverywhere()) {
      emit(Kind.REQUIRE, List.of(program.domain().condition().accept(circuit)));
    }
    if (program.errorBound() > 0) {
      new Encoder(program.definition().graph()).result(ranges);
    }
    circuit.result(ranges);
  }

  /** The parts of a program that the code needs. */
  public static Set<ProgramPart> wants(Outside outside) {
    return outside == Outside.CLAMP
        ? Set.of(ProgramPart.CIRCUIT, ProgramPart.RANGES)
        : Set.of(ProgramPart.CIRCUIT);
  }

  public int[] code() {
    return code.stream().mapToInt(entry -> entry).toArray();
  }

  public List<BigFraction> numbers() {
    return Collections.unmodifiableList(numbers);
  }

  /** The kinds of instruction that occur. */
  public Set<Kind> kinds() {
    return Collections.unmodifiableSet(kinds);
  }

  /** How many values a run may have, the inputs included. */
  public int values() {
    return inputs + values.size();
  }

  /**
   * For each instruction, the outputs that need it: bit {@code k mod 32} stands for output k. Every
   * output needs the domain's test, and all of an earlier result, which counts only if it is whole.
   */
  public int[] users() {
    int[] starts =
        IntStream.iterate(0, at -> at < code.size(), at -> at + 2 + code.get(at + 1)).toArray();
    int[] users = new int[values()];
    for (int i = starts.length - 1; i >= 0; i--) {
      Kind kind = Kind.of(code.get(starts[i]));
      if (kind == Kind.RESULT || kind == Kind.REQUIRE) {
        users[inputs + i] = -1;
      }
      int at = starts[i] + 2;
      for (int place : kind.reads(at, at + code.get(at - 1)).toArray()) {
        users[code.get(place)] |= i == starts.length - 1 ? 1 << (place - at) : users[inputs + i];
      }
    }
    return Arrays.copyOfRange(users, inputs, users.length);
  }

  /** The value of an instruction, which is added unless it is there. */
  private int emit(Kind kind, List<Integer> operands) {
    Budget.UNLIMITED.check();
    List<Integer> instruction = new ArrayList<>(List.of(kind.opcode(), operands.size()));
    instruction.addAll(operands);
    return values.computeIfAbsent(
        instruction,
        key -> {
          kinds.add(kind);
          code.addAll(instruction);
          return values();
        });
  }

  /** Where a run of numbers starts. */
  private int place(List<BigFraction> run) {
    return places.computeIfAbsent(
        run,
        key -> {
          numbers.addAll(run);
          return numbers.size() - run.size();
        });
  }

  private int constant(BigFraction value) {
    return emit(Kind.SUM, List.of(place(List.of(value))));
  }

  /** Gives each node of one graph, and each of its conditions, a value. */
  private final class Encoder implements Node.Visitor<Integer>, Condition.Visitor<Integer> {
    private final Graph graph;
    private final int[] signals;

    Encoder(Graph graph) {
      this.graph = graph;
      signals = IntStream.range(0, graph.signals()).toArray();
    }

    void result(List<Interval> ranges) {
      for (int signal : graph.needed(graph.outputs(), given -> false)) {
        signals[signal] = graph.node(signal).accept(this);
      }
      List<Integer> outputs = new ArrayList<>();
      for (Affine output : graph.outputs()) {
        Interval range = ranges.get(outputs.size());
        int free = of(output);
        int capped =
            range.high().map(high -> emit(Kind.MIN, List.of(free, constant(high)))).orElse(free);
        outputs.add(
            range.low().map(low -> emit(Kind.MAX, List.of(capped, constant(low)))).orElse(capped));
      }
      emit(Kind.RESULT, outputs);
    }

    private int of(Affine form) {
      if (form.size() == 1 && form.equals(Affine.ofVariable(form.variable(0)))) {
        return signals[form.variable(0)];
      }
      List<Integer> operands = new ArrayList<>(List.of(place(List.of(form.constant()))));
      for (int term = 0; term < form.size(); term++) {
        operands.addAll(List.of(place(List.of(form.weight(term))), signals[form.variable(term)]));
      }
      return emit(Kind.SUM, operands);
    }

    @Override
    public Integer extremum(Extremum gate) {
      Kind kind = gate.kind() == Extremum.Kind.MAX ? Kind.MAX : Kind.MIN;
      return emit(kind, gate.operands().stream().map(this::of).toList());
    }

    @Override
    public Integer curve(Curve gate) {
      Polyline line = gate.line();
      List<BigFraction> run = new ArrayList<>(line.xs());
      for (int segment = 0; segment <= line.size(); segment++) {
        run.addAll(List.of(line.slope(segment), line.affineMap(segment, Affine.ZERO).constant()));
      }
      return emit(Kind.CURVE, List.of(of(gate.argument()), place(run), line.size()));
    }

    @Override
    public Integer grid(Grid gate) {
      GridTable table = gate.table();
      List<Integer> operands = new ArrayList<>(List.of(place(table.values())));
      for (int axis = 0; axis < table.axes().size(); axis++) {
        List<BigFraction> knots = table.axes().get(axis);
        List<BigFraction> run = new ArrayList<>(knots);
        IntStream.range(1, knots.size())
            .forEach(i -> run.add(knots.get(i).subtract(knots.get(i - 1)).reciprocal()));
        int argument = of(gate.arguments().get(axis));
        operands.addAll(List.of(argument, place(run), knots.size(), table.stride(axis)));
      }
      return emit(Kind.GRID, operands);
    }

    @Override
    public Integer pick(Pick node) {
      List<Integer> operands = new ArrayList<>();
      for (Condition condition : graph.branchings().get(node.branching()).conditions()) {
        operands.addAll(
            List.of(condition.accept(this), of(node.values().get(operands.size() / 2))));
      }
      return emit(Kind.CASES, operands);
    }

    @Override
    public Integer below(Condition.Below condition) {
      return emit(Kind.TEST, List.of(of(condition.form()), condition.strict() ? 0 : 1));
    }

    @Override
    public Integer all(Condition.All condition) {
      return combined(Kind.MAX, condition.parts(), BigFraction.ZERO);
    }

    @Override
    public Integer any(Condition.Any condition) {
      return combined(Kind.MIN, condition.parts(), BigFraction.ONE);
    }

    private int combined(Kind kind, List<Condition> parts, BigFraction ofNone) {
      return parts.isEmpty()
          ? constant(ofNone)
          : emit(kind, parts.stream().map(part -> part.accept(this)).toList());
    }
  }
}
