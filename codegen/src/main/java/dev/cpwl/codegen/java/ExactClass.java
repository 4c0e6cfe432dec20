package dev.cpwl.codegen.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cpwl.codegen.exact.ExactCode;
import dev.cpwl.codegen.exact.ExactCode.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The nested class that holds an {@link ExactCode} and runs it. A missing value is null. */
final class ExactClass {
  /** A string constant holds 65,535 characters. */
  private static final int CHUNK = 60_000;

  private static final String SKIP =
      """
      if (to - from == 1 && (USERS[next - INPUTS] & 1 << from) == 0) {
        continue;
      }
      """;

  private final ClassName name;
  private final ClassName fraction;
  private final ExactCode code;
  private final Draft draft;
  private final Optional<int[]> users;

  /**
   * If outputs may be asked for one at a time, the class skips what the one at hand does not need.
   */
  ExactClass(Draft draft, ExactCode code, boolean singly) {
    this.draft = draft;
    users = singly ? Optional.of(code.users()) : Optional.empty();
    this.code = code;
    name = draft.nested("Exact");
    fraction = name.nestedClass(draft.nested("Fraction").simpleName());
  }

  ClassName name() {
    return name;
  }

  TypeSpec build() {
    TypeSpec.Builder type =
        draft
            .marked(TypeSpec.classBuilder(name))
            .addJavadoc("The function in exact arithmetic.\n")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addField(
                table(
                    "CODE",
                    "Instructions: a kind, a count, the operands. Each gives the next value.",
                    code.code()))
            .addField(
                table(
                    fraction,
                    "NUMBERS",
                    "The coefficients.",
                    code.numbers().stream().map(FractionClass::text),
                    CodeBlock.of("map($1T::parse).toArray($1T[]::new)", fraction)))
            .addMethod(evaluate());
    users.ifPresent(
        bits ->
            type.addField(
                table(
                    "USERS", "For each instruction, a bit for each output that needs it.", bits)));
    code.kinds().stream()
        .filter(kind -> kind != Kind.RESULT)
        .forEach(kind -> type.addMethod(instruction(kind)));
    if (code.kinds().contains(Kind.CURVE) || code.kinds().contains(Kind.GRID)) {
      type.addMethod(passed());
    }
    return type.addType(draft.marked(FractionClass.of(fraction)).build()).build();
  }

  private static FieldSpec table(String field, String doc, int[] entries) {
    CodeBlock parsing = CodeBlock.of("mapToInt($T::parseInt).toArray()", Integer.class);
    return table(
        TypeName.INT, field, doc, Arrays.stream(entries).mapToObj(String::valueOf), parsing);
  }

  private static FieldSpec table(
      TypeName element, String field, String doc, Stream<String> entries, CodeBlock parsing) {
    String text = entries.collect(Collectors.joining(" "));
    CodeBlock.Builder value =
        CodeBlock.builder().add("$T.stream($T.join(\"\"$>$>", Arrays.class, String.class);
    for (int from = 0; from < text.length(); from += CHUNK) {
      value.add(",\n$S", text.substring(from, Math.min(from + CHUNK, text.length())));
    }
    return FieldSpec.builder(ArrayTypeName.of(element), field, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("$L\n", doc)
        .initializer(value.add("\n).split(\" \")).$L$<$<", parsing).build())
        .build();
  }

  private MethodSpec evaluate() {
    CodeBlock.Builder cases = CodeBlock.builder();
    code.kinds().stream()
        .filter(kind -> kind != Kind.RESULT)
        .forEach(
            kind ->
                cases.add(
                    "case $L:\n  values[next] = $L(values, at, end);\n  break;\n",
                    kind.opcode(),
                    methodOf(kind)));
    return Draft.helper(
            "evaluate", "Some outputs of the first result that has them all, or of the last.")
        .returns(BigDecimal[].class)
        .addParameter(BigDecimal[].class, "inputs")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to")
        .addParameter(int.class, "scale")
        .addParameter(RoundingMode.class, "rounding")
        .addStatement("$1T[] values = new $1T[$2L]", fraction, code.values())
        .beginControlFlow("for (int i = 0; i < INPUTS; i++)")
        .addStatement("values[i] = new $T(inputs[i], $T.ONE)", fraction, BigInteger.class)
        .endControlFlow()
        .beginControlFlow("for (int next = INPUTS, end = 0; ; next++)")
        .addStatement("int at = end + 2")
        .addStatement("end = at + CODE[at - 1]")
        .addCode(users.isPresent() ? SKIP : "")
        .beginControlFlow("switch (CODE[at - 2])")
        .addCode(cases.build())
        .addCode(
            java(
                """
                default:
                  if (end == CODE.length || $arrays:T.stream(CODE, at, end).allMatch(i -> values[i] != null)) {
                    return $arrays:T.stream(CODE, at + from, at + to)
                        .mapToObj(i -> values[i].round(scale, rounding))
                        .toArray($decimal:T[]::new);
                  }
                """))
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  private static String methodOf(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private MethodSpec instruction(Kind kind) {
    return MethodSpec.methodBuilder(methodOf(kind))
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(fraction)
        .addParameter(ArrayTypeName.of(fraction), "values")
        .addParameter(int.class, "at")
        .addParameter(int.class, "end")
        .addCode(java(ExactInstructions.of(kind)))
        .build();
  }

  private MethodSpec passed() {
    return Draft.helper("passed", "How many of some rising numbers are at most x.")
        .returns(int.class)
        .addParameter(fraction, "x")
        .addParameter(int.class, "first")
        .addParameter(int.class, "count")
        .addCode(
            java(
                """
                int found = $arrays:T.binarySearch(NUMBERS, first, first + count, x, $fraction:T::compare);
                return (found < 0 ? -found - 1 : found + 1) - first;
                """))
        .build();
  }

  private CodeBlock java(String text) {
    Map<String, Object> types =
        Map.of(
            "fraction",
            fraction,
            "decimal",
            BigDecimal.class,
            "arrays",
            Arrays.class,
            "failure",
            ArithmeticException.class);
    return CodeBlock.builder().addNamed(text, types).build();
  }
}
