package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every operator that slides a window picks the elements that ONNX Runtime picks. */
class WindowsTest {
  private static final List<String> PADDINGS =
      List.of("NOTSET", "NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID");

  @Property(tries = 400, seed = "19")
  void windowsOfEveryShapeAgree(@ForAll long seed) throws OrtException {
    Random random = new Random(seed);
    int rank = 1 + random.nextInt(5) / 2;
    int[] kernel = random.ints(rank, 1, rank == 3 ? 3 : 5).toArray();
    String padding = PADDINGS.get(random.nextInt(PADDINGS.size()));
    boolean same = padding.startsWith("SAME");
    int[] dilations = random.ints(rank, 1, same || random.nextBoolean() ? 2 : 4).toArray();
    int[] pads =
        IntStream.range(0, 2 * rank)
            .map(side -> padding.equals("NOTSET") ? random.nextInt(kernel[side % rank]) : 0)
            .toArray();
    IntUnaryOperator span = axis -> (kernel[axis] - 1) * dilations[axis] + 1;
    IntUnaryOperator least =
        axis ->
            same
                ? 1
                : Math.max(dilations[axis], span.applyAsInt(axis) - pads[axis] - pads[rank + axis]);
    String size = list(rank, axis -> kernel[axis]);
    String ceiling = " ceil_mode=" + random.nextInt(2);
    String node =
        List.of(
                    "Conv x w[2,2," + size + "] w[2]",
                    "Conv x w[4,1," + size + "] group=2",
                    "MaxPool x" + ceiling,
                    "AveragePool x count_include_pad=0" + ceiling,
                    "AveragePool x count_include_pad=1" + ceiling)
                .get(random.nextInt(5))
            + " kernel_shape=[%s] strides=[%s] dilations=[%s]"
                .formatted(
                    size,
                    list(rank, axis -> 1 + random.nextInt(6)),
                    list(rank, axis -> dilations[axis]))
            + (padding.equals("NOTSET")
                ? " pads=[" + list(2 * rank, side -> pads[side]) + "]"
                : " auto_pad=" + padding);
    String shape = "1 2 " + list(rank, axis -> least.applyAsInt(axis) + random.nextInt(12 / rank));
    // ONNX Runtime has other code for the older operator sets, whose AveragePool has no dilations.
    boolean old =
        random.nextBoolean() && Arrays.stream(dilations).allMatch(dilation -> dilation == 1);
    OperatorsTest.assertAgrees(
        OperatorsTest.draft(
            old ? 11 : 22, shape, old ? node.replaceAll(" dilations=\\S+", "") : node));
  }

  private static String list(int length, IntUnaryOperator element) {
    return IntStream.range(0, length)
        .map(element)
        .mapToObj(String::valueOf)
        .collect(Collectors.joining(","));
  }

  @ParameterizedTest
  @CsvSource({"SAME_UPPER, 1, 4", "SAME_LOWER, 0, 3"})
  void aStrideOverTheKernelSkipsElementsAtBothEnds(String padding, int first, int second) {
    ModelDraft draft =
        OperatorsTest.draft(
            13, "-1 1 6", "MaxPool x kernel_shape=[1] strides=[3] auto_pad=" + padding);
    assertThat(
            Functions.evaluate(
                Functions.parse(Functions.read("m.onnx", draft.bytes()).text()), 0, 1, 2, 3, 4, 5))
        .containsExactly(first, second);
  }

  @ParameterizedTest
  @CsvSource({"MaxPool, SAME_UPPER", "AveragePool, SAME_LOWER"})
  void aDilatedPoolMustStateItsPads(String type, String padding) {
    ModelDraft draft =
        OperatorsTest.draft(
            22, "-1 1 6", type + " x kernel_shape=[2] dilations=[2] auto_pad=" + padding);
    assertThat(Functions.refusal(() -> Functions.read("m.onnx", draft.bytes())).message())
        .contains("ONNX Runtime", "explicit pads");
  }
}
