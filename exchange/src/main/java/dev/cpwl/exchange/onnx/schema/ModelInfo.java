package dev.cpwl.exchange.onnx.schema;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A model as the file has it.
 *
 * @param operatorSet the version of ONNX's own operators that it is written in
 */
public record ModelInfo(
    long operatorSet,
    String doc,
    Map<String, String> metadata,
    GraphInfo graph,
    List<FunctionInfo> functions) {
  public static ModelInfo of(Message model) {
    List<Message> functions = model.messages(Field.MODEL_FUNCTION);
    // A graph that only calls functions need not name the operator set that they use.
    Stream<Message> ofFunctions =
        functions.stream().flatMap(f -> f.messages(Field.FUNCTION_OPERATOR_SET).stream());
    return new ModelInfo(
        version(model.messages(Field.MODEL_OPERATOR_SET).stream())
            .or(() -> version(ofFunctions))
            .orElse(1L),
        model.text(Field.MODEL_DOC),
        model.entries(Field.MODEL_METADATA),
        GraphInfo.of(model.message(Field.MODEL_GRAPH)),
        functions.stream().map(FunctionInfo::of).toList());
  }

  private static Optional<Long> version(Stream<Message> operatorSets) {
    return operatorSets
        .filter(set -> isStandard(set.text(Field.SET_DOMAIN)))
        .map(set -> set.integer(Field.SET_VERSION))
        .max(Long::compare);
  }

  static boolean isStandard(String domain) {
    return domain.isEmpty() || domain.equals("ai.onnx");
  }
}
