package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.Wants;
import dev.cpwl.codegen.bytecode.LoadedEvaluator;
import dev.cpwl.codegen.jvm.JvmKernels;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.runtime.Evaluator;
import dev.cpwl.synthesis.Synthesis;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times the two ways to evaluate a batch of a small function: row by row, and by vectorised loops
 * over blocks of working memory. It shows from what size the blocks pay.
 */
public final class BatchLoops {
  private static final int ROWS = 4_096;
  private static final int TURNS = 400;
  private static final int BATCHES_A_TURN = 10;

  private BatchLoops() {}

  public static void main(String[] arguments) {
    System.out.println("| function | operations | by row | by block | saved |");
    System.out.println("| --- | ---: | ---: | ---: | ---: |");
    Random random = new Random(1);
    race("3 brackets", "f(x) = 0.25 min(x, -1) + 0.5 clamp(x, -1, 1) + 0.75 relu(x - 1)");
    race("the README's tariff", "f(x) = max(5 + 0.12 x, 17 + 0.2 (x - 100), 77 + 0.3 (x - 400))");
    for (int maps : new int[] {3, 4, 5, 6, 8, 16}) {
      String operands =
          Stream.generate(() -> affineMap(random)).limit(maps).collect(Collectors.joining(", "));
      race("max of " + maps, "f(x, y) = max(" + operands + ")");
    }
  }

  private static String affineMap(Random random) {
    double angle = 2 * Math.PI * random.nextDouble();
    return String.format(Locale.ROOT, "%.3f x + %.3f y + 0.5", Math.cos(angle), Math.sin(angle));
  }

  /** The two take turns, and each one's fastest turn counts. */
  private static void race(String name, String function) {
    Synthesis synthesis = new CpwlCompiler().compile("function " + function + ";").synthesis();
    Blueprint blueprint =
        Blueprint.of(Wants.met(synthesis::prove, CodeOptions.DEFAULT), CodeOptions.DEFAULT);
    Evaluator byRow =
        LoadedEvaluator.of(JvmKernels.unit(blueprint, Long.MAX_VALUE), synthesis.signature());
    Evaluator byBlock = LoadedEvaluator.of(JvmKernels.unit(blueprint, 0), synthesis.signature());
    double[][] x = new double[byRow.inputs()][];
    Arrays.setAll(x, input -> new Random(input).doubles(ROWS, -3, 3).toArray());
    double[][] y = new double[1][ROWS];
    double row = Double.POSITIVE_INFINITY;
    double block = Double.POSITIVE_INFINITY;
    for (int turn = 0; turn < TURNS; turn++) {
      row = Math.min(row, nanosARow(byRow, x, y));
      block = Math.min(block, nanosARow(byBlock, x, y));
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.2f | %.2f | %.2f |%n",
        name,
        blueprint.operations(),
        row,
        block,
        row - block);
  }

  private static double nanosARow(Evaluator evaluator, double[][] x, double[][] y) {
    long start = System.nanoTime();
    for (int batch = 0; batch < BATCHES_A_TURN; batch++) {
      evaluator.evaluateBatch(x, y, 0, ROWS);
    }
    return (double) (System.nanoTime() - start) / (BATCHES_A_TURN * ROWS);
  }
}
