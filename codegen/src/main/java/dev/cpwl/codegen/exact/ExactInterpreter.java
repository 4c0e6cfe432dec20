package dev.cpwl.codegen.exact;

import dev.cpwl.check.Proved;
import dev.cpwl.codegen.ArrayChecks;
import dev.cpwl.codegen.exact.ExactCode.Kind;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.runtime.DecimalEvaluator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Runs an {@link ExactCode} in this JVM. A generated class runs the same instructions, and neither
 * rounds before the end, so the two agree in every digit. A missing value is null.
 */
public final class ExactInterpreter implements DecimalEvaluator {
  private final int inputs;
  private final int outputs;
  private final int size;
  private final int[] code;
  private final List<BigFraction> numbers;

  /** Takes a program with the parts that {@link ExactCode#wants} names. */
  public ExactInterpreter(Proved proved, Outside outside) {
    ExactCode exact = new ExactCode(proved.program(), outside);
    inputs = proved.program().signature().inputs();
    outputs = proved.program().signature().outputs();
    size = exact.values();
    code = exact.code();
    numbers = exact.numbers();
  }

  @Override
  public int inputs() {
    return inputs;
  }

  @Override
  public int outputs() {
    return outputs;
  }

  @Override
  public void evaluateInto(BigDecimal[] x, BigDecimal[] y, int scale, RoundingMode rounding) {
    ArrayChecks.checkLength("x", x.length, inputs);
    ArrayChecks.checkLength("y", y.length, outputs);
    List<BigFraction> exact = new Run(x).outputs();
    BigDecimal[] rounded = new BigDecimal[outputs];
    Arrays.setAll(rounded, k -> exact.get(k).bigDecimalValue(scale, rounding));
    System.arraycopy(rounded, 0, y, 0, outputs);
  }

  /** The evaluation of one point. The operands at hand are those from {@code at} to {@code end}. */
  private final class Run {
    private final @Nullable BigFraction[] values = new BigFraction[size];
    private int at;
    private int end;

    Run(BigDecimal[] x) {
      IntStream.range(0, inputs).forEach(i -> values[i] = Numbers.of(x[i]));
    }

    List<BigFraction> outputs() {
      for (int next = inputs; ; next++) {
        Kind kind = Kind.of(code[end]);
        at = end + 2;
        end = at + code[at - 1];
        // Cases read only the values that they reach; any other kind needs all of its own.
        if (kind != Kind.CASES && kind.reads(at, end).anyMatch(i -> values[code[i]] == null)) {
          continue;
        }
        if (kind == Kind.RESULT) {
          return operands().toList();
        }
        values[next] = execute(kind);
      }
    }

    private @Nullable BigFraction execute(Kind kind) {
      return switch (kind) {
        case SUM -> sum();
        case MAX -> operands().reduce(Numbers::max).orElseThrow();
        case MIN -> operands().reduce(Numbers::min).orElseThrow();
        case CURVE -> curve();
        case GRID -> grid();
        case TEST -> value(at).signum() < code[at + 1] ? BigFraction.ZERO : BigFraction.ONE;
        case CASES -> firstCase();
        case REQUIRE -> {
          if (value(at).signum() != 0) {
            throw new ArithmeticException("outside the domain");
          }
          yield null;
        }
        case RESULT -> throw new IllegalArgumentException("a result is no value");
      };
    }

    private BigFraction value(int operand) {
      return Objects.requireNonNull(values[code[operand]]);
    }

    private Stream<BigFraction> operands() {
      return IntStream.range(at, end).mapToObj(this::value);
    }

    private BigFraction sum() {
      BigFraction sum = numbers.get(code[at]);
      for (int i = at + 1; i < end; i += 2) {
        sum = Numbers.add(sum, Numbers.multiply(numbers.get(code[i]), value(i + 1)));
      }
      return sum;
    }

    private BigFraction curve() {
      BigFraction x = value(at);
      int map = code[at + 1] + code[at + 2] + 2 * passed(x, code[at + 1], code[at + 2]);
      return numbers.get(map).multiply(x).add(numbers.get(map + 1));
    }

    /**
     * Walks from the cell's lowest corner along each axis, by falling share of the cell's width.
     */
    private BigFraction grid() {
      record Move(BigFraction share, int stride) {}
      List<Move> moves = new ArrayList<>();
      int corner = code[at];
      for (int i = at + 1; i < end; i += 4) {
        int knots = code[i + 1];
        int count = code[i + 2];
        int cell = passed(value(i), knots, count) - 1;
        corner += Math.max(cell, 0) * code[i + 3];
        if (0 <= cell && cell < count - 1) {
          BigFraction offset = value(i).subtract(numbers.get(knots + cell));
          moves.add(new Move(offset.multiply(numbers.get(knots + count + cell)), code[i + 3]));
        }
      }
      moves.sort(Comparator.comparing(Move::share).reversed());
      BigFraction sum = numbers.get(corner);
      for (Move move : moves) {
        BigFraction rise = numbers.get(corner + move.stride()).subtract(numbers.get(corner));
        sum = sum.add(rise.multiply(move.share()));
        corner += move.stride();
      }
      return sum;
    }

    private @Nullable BigFraction firstCase() {
      for (int i = at; i < end && values[code[i]] != null; i += 2) {
        if (value(i).signum() == 0) {
          return values[code[i + 1]];
        }
      }
      return null;
    }

    /** How many of some rising numbers are at most x. */
    private int passed(BigFraction x, int first, int count) {
      int found = Collections.binarySearch(numbers.subList(first, first + count), x);
      return found < 0 ? -found - 1 : found + 1;
    }
  }
}
