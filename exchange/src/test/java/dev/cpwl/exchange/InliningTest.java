package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnxruntime.OrtException;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A model's own functions, and the branches of an If. */
class InliningTest {
  private final ModelDraft draft = new ModelDraft(18, -1, 3);

  InliningTest() {
    draft.model.setIrVersion(10).addOpsetImportBuilder().setDomain("own").setVersion(1);
  }

  /** Some nodes, written as {@link ModelDraft#parsed} reads them. */
  private static ModelDraft body(String... nodes) {
    ModelDraft body = new ModelDraft(18);
    Stream.of(nodes).forEach(body::parsed);
    return body;
  }

  /** Gives a body's last node an attribute that refers to one of the call's. */
  private static ModelDraft referring(ModelDraft body, String attribute, String reference) {
    body.last()
        .addAttributeBuilder()
        .setName(attribute)
        .setType(AttributeType.FLOAT)
        .setRefAttrName(reference);
    return body;
  }

  /** The generated classes are older than functions, so the fields are given by number. */
  private UnknownFieldSet.Builder function(
      String name, String inputs, String outputs, ModelDraft body) {
    UnknownFieldSet.Builder function = UnknownFieldSet.newBuilder();
    add(function, 1, name);
    add(function, 4, inputs);
    add(function, 5, outputs);
    add(function, 10, "own");
    body.graph.getNodeList().forEach(node -> add(function, 7, node.toByteString()));
    draft.model.getOpsetImportList().forEach(set -> add(function, 9, set.toByteString()));
    return function;
  }

  private static UnknownFieldSet.Builder add(
      UnknownFieldSet.Builder message, int field, String words) {
    Stream.of(words.split(" ", -1))
        .forEach(word -> add(message, field, ByteString.copyFromUtf8(word)));
    return message;
  }

  private static UnknownFieldSet.Builder add(
      UnknownFieldSet.Builder message, int field, ByteString value) {
    return message.mergeField(
        field, UnknownFieldSet.Field.newBuilder().addLengthDelimited(value).build());
  }

  private void define(UnknownFieldSet.Builder function) {
    draft.model.mergeUnknownFields(
        add(UnknownFieldSet.newBuilder(), 25, function.build().toByteString()).build());
  }

  private Diagnostic refusal() {
    return Functions.refusal(() -> Functions.read("m.onnx", draft.bytes()));
  }

  @Test
  void nestedCallsKeepTheirTensorsApart() throws OrtException {
    define(function("Layer", "x m", "t1", body("MatMul x m", "Relu t0")));
    define(
        function("Block", "x a b", "t2 t0", body("own.Layer x a", "own.Layer t0 b", "Add t1 x")));
    draft.parsed("own.Block x w[3,3] w[3,3]");
    draft.last().addOutput("inner");
    Stream.of("own.Layer t0 w[3,3]", "Sub t1 inner").forEach(draft::parsed);
    OperatorsTest.assertAgrees(draft);
  }

  @ParameterizedTest
  @CsvSource({
    "own.Outer x slope=0.5, 0.5",
    "own.Leaky x leak=0.75, 0.75",
    "own.Leaky x, 0.25",
    "own.Plain x, 0.01"
  })
  void anAttributeIsTheCallsOrElseTheFunctionsOrElseTheOperators(String call, double slope)
      throws OrtException {
    ModelDraft leaky = referring(body("LeakyRelu x"), "alpha", "leak");
    AttributeProto fallback = body("Any leak=0.25").last().getAttribute(0);
    define(add(function("Leaky", "x", "t0", leaky), 11, fallback.toByteString()));
    define(add(function("Plain", "x", "t0", leaky), 6, "leak"));
    define(
        add(
            function("Outer", "x", "t0", referring(body("own.Leaky x"), "leak", "slope")),
            6,
            "slope"));
    draft.parsed(call);
    double[] values =
        Functions.evaluate(Functions.parse(OperatorsTest.assertAgrees(draft)), -1, 0, 1);
    assertThat(values).containsExactly(-(float) slope, 0, 1);
  }

  @Test
  void anOptionalInputMayBeLeftOut() throws OrtException {
    define(function("Bounded", "x low high", "t0", body("Clip x low high")));
    Stream.of("own.Bounded x -1", "own.Bounded t0 - 2").forEach(draft::parsed);
    OperatorsTest.assertAgrees(draft);
  }

  @Test
  void anOverloadPicksAmongFunctionsOfOneName() throws OrtException {
    define(function("F", "x", "t0", body("Relu x")));
    define(add(function("F", "x", "t0", body("Neg x")), 13, "second"));
    draft.parsed("own.F x");
    draft.parsed("own.F t0");
    draft.last().mergeUnknownFields(add(UnknownFieldSet.newBuilder(), 8, "second").build());
    OperatorsTest.assertAgrees(draft);
  }

  @Test
  void aResultMayBeAnInput() {
    define(function("Same", "x", "x", body()));
    draft.parsed("own.Same x");
    assertThat(Functions.read("m.onnx", draft.bytes()).text()).contains("return x;");
  }

  @Test
  void aFaultInAFunctionNamesTheCall() {
    define(function("Gate", "x", "t0", body("Tanh x")));
    draft.parsed("own.Gate x");
    draft.last().setName("gate");
    assertThat(refusal().message()).contains("the Tanh node 'gate/t0'");
  }

  @Test
  void recursionIsRefused() {
    define(function("F", "x", "t0", body("own.G x")));
    define(function("G", "x", "t0", body("own.F x")));
    draft.parsed("own.F x");
    assertThat(refusal().message()).contains("the function 'own.F' calls itself");
  }

  @ParameterizedTest
  @CsvSource({
    "101, Relu t0, 100 nested",
    "60, own.F%d t0, '500,000'",
    "14, own.F%d t0, 10000 nodes"
  })
  void aSmallFileCannotAskForEndlessInlining(int depth, String second, String limit) {
    define(function("F0", "x", "t0", body("Relu x")));
    for (int i = 0; i < depth; i++) {
      define(function("F" + (i + 1), "x", "t1", body("own.F" + i + " x", second.formatted(i))));
    }
    draft.parsed("own.F" + depth + " x");
    assertThat(refusal().code()).isEqualTo(Code.INPUT_LIMIT);
    assertThat(refusal().message()).contains(limit);
  }

  /** PyTorch writes this for squeeze. The branch that is not taken could not be worked out. */
  @ParameterizedTest
  @CsvSource({"1, Identity t0", "2, Abs t0"})
  void anIfOnAShapeTakesOneBranch(int width, String equivalent) throws OrtException {
    Stream.of("MatMul x w[3," + width + "]", "Shape t0 start=1", "Equal t1 i[1]")
        .forEach(draft::parsed);
    ModelDraft squeezing = body("Squeeze t0 axes");
    squeezing.initializer(TensorProto.DataType.INT64_VALUE, 1).setName("axes").addInt64Data(1);
    draft.parsed("If t2");
    branch("then_branch", squeezing);
    branch("else_branch", body("Abs t0"));
    String text = Functions.read("m.onnx", draft.bytes()).text();
    draft.graph.removeNode(3);
    draft.parsed(equivalent);
    OnnxRuntime.assertComputes(draft.bytes(), Functions.parse(text), 1e-5);
  }

  private void branch(String name, ModelDraft body) {
    body.last().setOutput(0, "result");
    body.graph.clearInput().addOutputBuilder().setName("result");
    draft.last().addAttributeBuilder().setName(name).setType(AttributeType.GRAPH).setG(body.graph);
  }
}
