package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Method;
import dev.cpwl.model.Progress;
import dev.cpwl.runtime.Evaluator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CpwlCompilerTest {
  static final String FAN =
      """
      function fan(x, y) = piecewise {
        y >= 0 -> 0;
        x >= -y -> y;
        x >= 0 -> 2y + x;
        otherwise -> 2y;
      };
      """;

  private final CpwlCompiler compiler = new CpwlCompiler();
  @TempDir private Path folder;

  static List<Code> refusal(ThrowingCallable call) {
    return catchThrowableOfType(CpwlException.class, call).diagnostics().stream()
        .map(Diagnostic::code)
        .toList();
  }

  @Test
  void givesTheNetworkItsStatisticsTheSourceAndAnEvaluator() {
    CompiledFunction ramp = compiler.compile("package a.b; function my_ramp(x) = clamp(x, 0, 1);");

    assertThat(ramp.network().evaluate(List.of(BigFraction.of(1, 3))))
        .containsExactly(BigFraction.of(1, 3));
    assertThat(ramp.statistics().layerWidths()).isEqualTo(ramp.network().layerWidths());
    assertThat(ramp.statistics().pieces()).hasValue(3);
    assertThat(ramp.statistics().errorBound()).isZero();
    assertThat(ramp.javaSource().writeTo(folder))
        .isEqualTo(folder.resolve("a/b/MyRamp.java"))
        .content()
        .contains("public final class MyRamp");
    assertThat(ramp.evaluator().evaluate(7)).containsExactly(1);
  }

  @Test
  void anOptionChangesOnlyTheNewCompiler() {
    CpwlCompiler packaged = compiler.withPackage("p").withMethod(Method.PAPER);

    assertThat(packaged.compile(FAN).javaSource().qualifiedName()).isEqualTo("p.Fan");
    assertThat(compiler.compile(FAN).javaSource().qualifiedName()).isEqualTo("Fan");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a..b", "a.", "../a", "a.class", "1a"})
  void refusesWhatIsNoPackage(String name) {
    assertThatThrownBy(() -> compiler.withPackage(name))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void picksAFunctionByNameAndProvesNoOther() {
    CpwlFile file =
        compiler.parse(
            """
            function good(x) = x;
            function step(x) = piecewise { x < 0 -> 0; otherwise -> 1; };
            function half(x) = piecewise { x < 0 -> 0; };
            """);

    assertThat(file.compile("good").name()).isEqualTo("good");
    assertThat(refusal(file::compile)).containsExactly(Code.NO_FUNCTION);
    assertThat(refusal(() -> file.compile("god"))).containsExactly(Code.NO_FUNCTION);
    assertThat(refusal(file::compileAll)).containsExactly(Code.JUMP, Code.GAP);
  }

  @Test
  void aTextReadsOnlyBelowItsBaseFolder() throws IOException {
    Path base = Files.createDirectories(folder.resolve("base/sub")).getParent();
    Path outside = Files.writeString(folder.resolve("outside.csv"), "k\n1\n");
    Files.writeString(base.resolve("inside.csv"), "k\n3\n");
    Files.createSymbolicLink(base.resolve("link.csv"), outside);
    String text = "function f(x) = sum(column(\"%s\", \"k\")) * x;";

    CpwlFile allowed = compiler.parse(text.formatted("sub/../inside.csv"), base);
    assertThat(allowed.compile().evaluator().evaluate(2)).containsExactly(6);
    assertThat(allowed.dataFiles()).containsExactly(base.resolve("inside.csv"));
    assertThat(refusal(() -> compiler.parse(text.formatted(outside))))
        .containsExactly(Code.FILE_ACCESS);
    for (Object name : List.of("../outside.csv", "../absent.csv", outside, "link.csv")) {
      assertThat(refusal(() -> compiler.parse(text.formatted(name), base)))
          .containsExactly(Code.FILE_ACCESS);
    }
  }

  @Test
  void anInterruptStopsWorkThatHasBegun() {
    CountDownLatch begun = new CountDownLatch(1);
    Thread caller = Thread.currentThread();
    Progress interrupt =
        (stage, done, total) -> {
          begun.countDown();
          caller.interrupt();
        };
    String cube = "function f(x[12]) = sum(abs(x));";
    try {
      assertThatThrownBy(
              () -> compiler.withMethod(Method.PAPER).withProgress(interrupt).compile(cube))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).as("the interrupt is kept").isTrue();
    }
    assertThat(begun.getCount()).isZero();
  }

  @Test
  void aLongChainIsCompiledButItsDepthCountsAgainstAListing() {
    String chain =
        IntStream.range(0, 4000)
            .mapToObj(i -> "let s" + (i + 1) + " = abs(s" + i + " - y);")
            .collect(Collectors.joining("", "function f(s0, y) {", "return s4000; }"));

    assertThat(compiler.compile(chain).valueAt(List.of(BigFraction.of(4003), BigFraction.ONE)))
        .contains(List.of(BigFraction.of(3)));
    // It has about 8,000 pieces, so it is their depth that passes the limit.
    assertThatThrownBy(() -> compiler.withMethod(Method.PAPER).withMaxPieces(10_000).compile(chain))
        .hasMessageContaining("[piece-limit]");
  }

  @Test
  void eachBudgetNamesItsFlag() {
    String cube = "function f(x[12]) = sum(abs(x));";
    CpwlCompiler paper = compiler.withMethod(Method.PAPER);

    assertThatThrownBy(() -> paper.withMaxPieces(100).compile(cube))
        .hasMessageContainingAll("[piece-limit]", "--max-pieces");
    assertThatThrownBy(() -> paper.withTimeLimit(Duration.ofNanos(1)).compile(cube))
        .hasMessageContainingAll("[time-limit]", "--time-limit");
    CompiledFunction counted = paper.withMaxNeurons(2).compile(FAN);
    assertThat(counted.statistics().hiddenNeurons()).isGreaterThan(2);
    assertThatThrownBy(counted::network).hasMessageContainingAll("[size-limit]", "--max-neurons");
  }

  @Test
  void sixteenThreadsGetTheResultsOfOne() throws InterruptedException, ExecutionException {
    CompiledFunction shared = compiler.compile(FAN);
    Evaluator evaluator = shared.evaluator();
    Callable<List<Object>> work =
        () -> {
          double[] values =
              new SplittableRandom(1)
                  .doubles(20_000, -5, 5)
                  .map(x -> evaluator.evaluate(x, x * x - 9)[0])
                  .toArray();
          return List.of(
              compiler.compile(FAN).javaSource().text(), shared.network(), Arrays.toString(values));
        };
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      List<Future<List<Object>>> together = threads.invokeAll(Collections.nCopies(16, work));
      List<Object> alone = threads.submit(work).get();
      for (Future<List<Object>> result : together) {
        assertThat(result.get()).isEqualTo(alone);
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
