package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.codegen.plan.Shape;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The code that evaluates one point, in whichever shape the blueprint has. */
final class PointCode {
  /** C2 passes no more scalars than this to a method with ease. */
  private static final int DELEGATED_SCALARS = 16;

  /** A method's parameters may take 255 words, and a double takes two. */
  private static final int MAX_PARAMETERS = 127;

  private final Draft draft;
  private final Signature signature;
  private final Blueprint blueprint;

  PointCode(Draft draft, Signature signature, Blueprint blueprint) {
    this.draft = draft;
    this.signature = signature;
    this.blueprint = blueprint;
  }

  /** Adds the private methods that the bodies call. */
  void write(Scratch scratch, Supplier<TapeCode> tape) {
    CurveCode.write(draft, blueprint.plan());
    int inputs = signature.inputs();
    if (blueprint.shape() == Shape.SPLIT) {
      StraightCode code = new StraightCode(draft, blueprint.lines());
      scratch.needPoint(List.of(code.split(blueprint.methods())));
    } else if (blueprint.shape() != Shape.UNROLLED) {
      List<Integer> rows = new ArrayList<>(Collections.nCopies(2, tape.get().slots()));
      if (blueprint.tree().isPresent()) {
        TreeCode.write(draft, blueprint.tree().get(), inputs);
        rows.addAll(Collections.nCopies(TreeCode.LANES, inputs));
      }
      TapePoint.write(draft, tape.get());
      scratch.needPoint(rows);
    }
  }

  /** The statement that fills in the outputs in {@code work[0]}, unless the shape is unrolled. */
  String compute() {
    return blueprint.shape() == Shape.TREE ? "search(work)" : "run(work)";
  }

  /** The method that takes the function's own parameters, where Java allows one. */
  Optional<MethodSpec> evaluate() {
    if (!hasEvaluate()) {
      return Optional.empty();
    }
    NameAllocator scope = Names.scope();
    MethodSpec.Builder method =
        Draft.entry("evaluate", "The function's value.\n").returns(draft.real());
    List<String> sources = new ArrayList<>();
    List<String> names = signature.parameters().stream().map(p -> name(scope, p.name())).toList();
    for (int i = 0; i < names.size(); i++) {
      Signature.Parameter parameter = signature.parameters().get(i);
      String name = names.get(i);
      method
          .addParameter(parameter.vector() ? draft.vector() : draft.real(), name)
          .addJavadoc("@param $L $L\n", name, describe(parameter));
      if (parameter.vector()) {
        method.addCode(Checks.length(name, String.valueOf(parameter.size())));
        IntStream.range(0, parameter.size()).forEach(k -> sources.add(name + "[" + k + "]"));
      } else {
        sources.add(name);
      }
    }
    method.addJavadoc("@return the value\n");
    if (blueprint.shape() != Shape.UNROLLED) {
      return Optional.of(method.addCode(throughScratch(names)).build());
    }
    List<String> locals = sources.stream().map(s -> s.endsWith("]") ? name(scope, s) : s).toList();
    CodeBlock body = straight().body(scope, locals, sources::get, output -> "return");
    return Optional.of(method.addCode(body).build());
  }

  private static String describe(Signature.Parameter parameter) {
    String name = Documentation.escape(parameter.name());
    return parameter.vector() ? "the " + parameter.size() + " inputs " + name : "the input " + name;
  }

  private CodeBlock throughScratch(List<String> names) {
    CodeBlock.Builder code =
        CodeBlock.builder().addStatement("$T work = $L.get()", draft.matrix(), Scratch.Kind.POINT);
    int input = 0;
    for (int i = 0; i < names.size(); i++) {
      Signature.Parameter parameter = signature.parameters().get(i);
      if (parameter.vector()) {
        code.addStatement(
            "$T.arraycopy($L, 0, work[0], $L, $L)",
            System.class,
            names.get(i),
            input,
            parameter.size());
      } else {
        code.addStatement("work[0][$L] = $L", input, names.get(i));
      }
      input += parameter.size();
    }
    return code.addStatement(compute()).addStatement("return work[0][INPUTS]").build();
  }

  /** The body of {@code evaluateInto}. */
  Body into() {
    if (blueprint.shape() != Shape.UNROLLED) {
      return Body.using(
          Scratch.Kind.POINT,
          draft.code(
              """
              $real:T[] values = work[0];
              for (int i = 0; i < INPUTS; i++) {
                values[i] = inputs[i];
              }
              $compute:L;
              for (int i = 0; i < OUTPUTS; i++) {
                outputs[i] = values[INPUTS + i];
              }
              """,
              Map.of("compute", compute())));
    }
    List<Signature.Parameter> parameters = signature.parameters();
    if (hasEvaluate() && parameters.size() == 1 && parameters.get(0).vector()) {
      return Body.plain(CodeBlock.of("outputs[0] = evaluate(inputs);\n"));
    }
    return Body.plain(unrolled(""));
  }

  /** Unrolled code from {@code inputs[i]} to {@code outputs[i]}, each with a further index. */
  CodeBlock unrolled(String index) {
    IntFunction<String> sources = input -> "inputs[" + input + "]" + index;
    if (hasEvaluate()
        && signature.inputs() <= DELEGATED_SCALARS
        && signature.parameters().stream().noneMatch(Signature.Parameter::vector)) {
      String arguments =
          IntStream.range(0, signature.inputs())
              .mapToObj(sources)
              .collect(Collectors.joining(", "));
      return CodeBlock.of("outputs[0]$L = evaluate($L);\n", index, arguments);
    }
    NameAllocator scope = Names.scope("inputs", "outputs", "row", "from", "to");
    List<String> locals = signature.inputNames().stream().map(n -> name(scope, n)).toList();
    return straight().body(scope, locals, sources, k -> "outputs[" + k + "]" + index + " =");
  }

  private boolean hasEvaluate() {
    return !signature.vectorResult() && signature.parameters().size() <= MAX_PARAMETERS;
  }

  private StraightCode straight() {
    return new StraightCode(draft, blueprint.lines());
  }

  /** A variable for {@code a} or {@code x[3]}. */
  private static String name(NameAllocator scope, String input) {
    return scope.newName(Names.ascii(input.replace("[", "").replace("]", "")));
  }
}
