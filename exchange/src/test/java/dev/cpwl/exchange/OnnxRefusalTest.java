package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.TensorProto;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A model that cannot be imported gets a message that names the cause. */
class OnnxRefusalTest {
  private static void assertRefused(Sketch sketch, Code code, String cause) {
    Diagnostic refusal = Functions.refusal(() -> OnnxImportTest.read(sketch.bytes()));
    assertThat(refusal.message()).contains(cause);
    assertThat(refusal.code()).isEqualTo(code);
  }

  @Test
  void everyOtherOperatorIsNamed() {
    Sketch s = new Sketch(13, -1, 2);
    s.node("Relu", s.node("Softmax", s.node("Sigmoid", s.node("Sigmoid", "x"))));
    s.last().setDomain("com.example");
    assertRefused(
        s, Code.UNSUPPORTED_OPERATOR, "operators 'Sigmoid', 'Softmax', 'com.example.Relu' cannot");
  }

  @Test
  void anAttributeThatChangesTheMeaningIsNotIgnored() {
    Sketch s = new Sketch(6, -1, 2, 2);
    s.node("Add", "x", s.weights(2));
    assertRefused(
        s.with("broadcast", 1).with("axis", 1), Code.UNSUPPORTED_OPERATOR, "attribute 'axis'");
    s = new Sketch(13, 2, 2);
    s.node("Gemm", "x", s.weights(2, 2));
    assertRefused(s.with("transA", 1), Code.UNSUPPORTED_OPERATOR, "transposes its input");
  }

  @Test
  void aProductOfTwoComputedValuesIsNotLinear() {
    Sketch s = new Sketch(13, 1, 1);
    s.node("MatMul", "x", "x");
    assertRefused(
        s,
        Code.UNSUPPORTED_OPERATOR,
        "the MatMul node 't0' cannot be imported: it needs 'x' to be constant");
  }

  @Test
  void theRowsOfABatchMustBeTreatedAlike() {
    Sketch s = new Sketch(13, 3, 2);
    s.node("Add", "x", s.weights(3, 2));
    assertRefused(s, Code.UNSUPPORTED_OPERATOR, "adds a tensor of shape [3, 2]");
    s = new Sketch(13, 3, 2);
    s.node("Flatten", "x");
    assertRefused(s.with("axis", 0), Code.UNSUPPORTED_OPERATOR, "mixes the rows");
    s = new Sketch(13, -1, 4);
    s.node("Reshape", "x", s.shape(-1L, 2L));
    assertRefused(s, Code.UNSUPPORTED_OPERATOR, "Reshape node 't0' cannot be imported");
  }

  @Test
  void shapesMustFit() {
    Sketch s = new Sketch(13, -1, 2);
    s.node("MatMul", "x", s.weights(3, 4));
    assertRefused(s, Code.MODEL_FILE, "cannot combine the shapes [1, 2] and [3, 4]");
    s = new Sketch(13, -1, -1);
    s.node("Relu", "x");
    assertRefused(s, Code.MODEL_FILE, "the input 'x' has no fixed size");
    s = new Sketch(13, -1, 2);
    s.node(
        "Add", "x", s.initializer(TensorProto.DataType.FLOAT_VALUE, 2).addFloatData(1).getName());
    assertRefused(s, Code.MODEL_FILE, "holds 1 numbers, but its shape needs 2");
  }

  @Test
  void aWeightMustBeFinite() {
    Sketch s = new Sketch(13, -1, 2);
    s.node("Add", "x", s.scalar(Float.NaN));
    assertRefused(s, Code.NUMBER_RANGE, "the Add node 't0' has the coefficient NaN");
  }

  @Test
  void aSmallFileCannotAskForAHugeSource() {
    Sketch s = new Sketch(13, -1, 2_000_000_000);
    s.node("Relu", "x");
    assertRefused(s, Code.INPUT_LIMIT, "10,000 inputs");
    s = new Sketch(13, -1, 10_000);
    for (int i = 0; i < 1000; i++) {
      s.node("Identity", "x");
    }
    assertRefused(s, Code.INPUT_LIMIT, "2,000,000");
  }

  @Test
  void everyCutIsNoticed() {
    Sketch s = new Sketch(13, -1, 2);
    s.node("Relu", s.node("Gemm", "x", s.weights(2, 3), s.weights(3)));
    byte[] whole = s.bytes();
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThat(Functions.refusal(() -> OnnxImportTest.read(cut)).message()).contains("truncated");
    }
  }

  @Test
  void aForeignFileIsCalledWhatItIs() {
    Map.of(
            "", "is empty",
            "PK\3\4archive/data.pkl", "a zip archive",
            "\211HDF\r\n", "an HDF5 file",
            "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer",
            "<!DOCTYPE html>", "not an ONNX model")
        .forEach(
            (content, cause) -> {
              byte[] bytes = content.getBytes(StandardCharsets.ISO_8859_1);
              assertThat(Functions.refusal(() -> OnnxImportTest.read(bytes)).message())
                  .contains(cause);
            });
  }
}
