package dev.cpwl.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.codegen.jvm.JvmKernels;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.Form;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The largest methods that the generator writes are compiled by C2, and allocate nothing. */
class HotSpotTest {
  static Stream<Sample> samples() {
    return Stream.of(
        largestUnrolled(maps -> Samples.lattice(4, maps, 1, 20 * maps, new Random(1))),
        largestUnrolled(width -> Samples.perceptron(new Random(2), 12, width, 12, 2)),
        Samples.lattice(4, 200, 150, 8, new Random(3)),
        Samples.perceptron(new Random(4), 10, 100, 100, 1),
        Samples.searched(6, "0"));
  }

  private static Sample largestUnrolled(IntFunction<Sample> family) {
    int size = 0;
    for (int step = 64; step > 0; step /= 2) {
      Blueprint blueprint = family.apply(size + step).planned(Compiled.options(Form.FUSED, false));
      size += JvmKernels.unit(blueprint).shape().endsWith("unrolled") ? step : 0;
    }
    return family.apply(size);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("samples")
  void noMethodIsSkipped(Sample sample) throws IOException, InterruptedException {
    Compiled compiled = new Compiled(sample, Compiled.options(Form.TREE, false));
    ClassNode type = new ClassNode();
    new ClassReader(Files.readAllBytes(compiled.folder.resolve("F.class"))).accept(type, 0);
    MethodNode largest = Collections.max(type.methods, Comparator.comparingInt(HotSpotTest::size));
    assertThat(size(largest)).isLessThan(8_000);

    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xbatch",
                "-XX:-TieredCompilation",
                "-XX:CompileThreshold=300",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=compileonly,F::*",
                "-XX:+PrintCompilation",
                "-cp",
                compiled.folder + File.pathSeparator + System.getProperty("java.class.path"),
                Exercise.class.getName())
            .redirectErrorStream(true)
            .start();
    String log = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(jvm.waitFor()).as(log).isZero();
    assertThat(log.lines().filter(line -> line.contains("F::") || line.startsWith("allocated")))
        .anyMatch(line -> line.contains("F::evaluateInto"))
        .noneMatch(line -> line.contains("SKIPPED"))
        .contains("allocated 0 bytes");
    assertThat(
            type.methods.stream().filter(method -> size(method) > 1_000).map(method -> method.name))
        .allMatch(name -> log.contains("F::" + name + " "), "is compiled");
  }

  private static int size(MethodNode method) {
    CodeSizeEvaluator counter = new CodeSizeEvaluator(null);
    method.accept(counter);
    return counter.getMaxSize();
  }
}
