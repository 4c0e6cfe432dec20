package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.ir.Signature;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The public members of a generated class. */
final class EntryPoints {
  private final Draft draft;
  private final Signature signature;
  private final Blueprint blueprint;
  private final CodeOptions options;
  private final Scratch scratch;
  private @Nullable TapeCode tape;

  EntryPoints(Draft draft, Signature signature, Blueprint blueprint, CodeOptions options) {
    this.draft = draft;
    this.signature = signature;
    this.blueprint = blueprint;
    this.options = options;
    this.scratch = new Scratch(draft);
  }

  void write() {
    constant("INPUTS", "The number of inputs, with vectors spread out.", signature.inputs());
    constant("OUTPUTS", "The number of outputs.", signature.outputs());
    PointCode point = new PointCode(draft, signature, blueprint);
    point.write(scratch, this::tape);
    point.evaluate().ifPresent(draft.type()::addMethod);
    overloads(
        "evaluateInto",
        "Evaluates one point. The two arrays may be the same.",
        List.of(
            parameter(draft.vector(), "inputs", "the {@link #INPUTS} inputs"),
            parameter(draft.vector(), "outputs", "receives the {@link #OUTPUTS} outputs")),
        CodeBlock.of(
            "$L$L", Checks.length("inputs", "INPUTS"), Checks.length("outputs", "OUTPUTS")),
        point.into());
    overloads(
        "evaluateBatch",
        "Evaluates many points, which are held by column.",
        List.of(
            parameter(draft.matrix(), "inputs", "read as {@code inputs[input][row]}"),
            parameter(draft.matrix(), "outputs", "written as {@code outputs[output][row]}"),
            parameter(TypeName.INT, "from", "the first row"),
            parameter(TypeName.INT, "to", "the row after the last")),
        Checks.rows(),
        new BatchCode(draft, scratch, point).body(blueprint, this::tape));
    if (options.jacobian()) {
      jacobian();
    }
    draft
        .type()
        .addMethod(
            Draft.entry("inDomain", "Tests a point against the domain, allowing for rounding.")
                .addParameter(parameter(draft.vector(), "inputs", "the {@link #INPUTS} inputs"))
                .returns(boolean.class)
                .addCode(Checks.length("inputs", "INPUTS"))
                .addCode(DomainCode.of(draft, blueprint.membership(), signature.inputs()))
                .build());
    Checks.write(draft);
    scratch.write();
  }

  private void jacobian() {
    TapeSlopes.write(draft, tape());
    scratch.needPoint(Collections.nCopies(2, tape().slots()));
    CodeBlock code =
        draft.code(
            """
            $system:T.arraycopy(inputs, 0, work[0], 0, INPUTS);
            $arrays:T.fill(work[1], 0, INPUTS, 0);
            for (int input = 0; input < INPUTS; input++) {
              work[1][input] = 1;
              runSlopes(work);
              work[1][input] = 0;
              for (int output = 0; output < OUTPUTS; output++) {
                boolean known = !$box:T.isNaN(work[0][INPUTS + output]);
                slopes[output * INPUTS + input] = known ? work[1][INPUTS + output] + 0 : $box:T.NaN;
              }
            }
            """);
    overloads(
        "jacobianInto",
        "Finds each output's slope along each input. On a kink it is the slope as that input rises.",
        List.of(
            parameter(draft.vector(), "inputs", "the {@link #INPUTS} inputs"),
            parameter(
                draft.vector(), "slopes", "written as {@code slopes[output * INPUTS + input]}")),
        CodeBlock.of(
            "$L$L", Checks.length("inputs", "INPUTS"), Checks.length("slopes", "OUTPUTS * INPUTS")),
        Body.using(Scratch.Kind.POINT, code));
  }

  /** The tape is written only if something runs it. */
  private TapeCode tape() {
    if (tape == null) {
      tape = new TapeCode(draft, blueprint.plan());
    }
    return tape;
  }

  /**
   * Adds a method, and its twin that takes the caller's scratch. The twin is there even if it has
   * no use for it, so that callers still compile when an edit changes the shape.
   */
  private void overloads(
      String name, String doc, List<ParameterSpec> parameters, CodeBlock checks, Body body) {
    String arguments =
        parameters.stream().map(ParameterSpec::name).collect(Collectors.joining(", "));
    MethodSpec.Builder plain = Draft.entry(name, doc).addParameters(parameters);
    MethodSpec.Builder twin =
        Draft.entry(name, doc)
            .addParameters(parameters)
            .addParameter(
                parameter(scratch.type(), "scratch", "used in place of the thread's own"));
    if (body.scratch().isPresent()) {
      Scratch.Kind kind = body.scratch().get();
      plain.addStatement("$LWith($L, $L.get())", name, arguments, kind);
      twin.addStatement("$LWith($L, scratch.$L)", name, arguments, kind.field());
      MethodSpec.Builder shared = Draft.helper(name + "With", "Both forms of " + name + ".");
      parameters.forEach(parameter -> shared.addParameter(parameter.type(), parameter.name()));
      draft.add(shared.addParameter(draft.matrix(), "work").addCode(checks).addCode(body.code()));
    } else {
      plain.addCode(checks).addCode(body.code());
      twin.addStatement("$L($L)", name, arguments);
    }
    draft.type().addMethod(plain.build()).addMethod(twin.build());
  }

  private static ParameterSpec parameter(TypeName type, String name, String doc) {
    return ParameterSpec.builder(type, name).addJavadoc("$L\n", doc).build();
  }

  private void constant(String name, String doc, int value) {
    draft
        .type()
        .addField(
            FieldSpec.builder(int.class, name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("$L\n", doc)
                .initializer("$L", value)
                .build());
  }
}
