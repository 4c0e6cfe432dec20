package dev.cpwl.exchange.vnnlib;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Source;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a VNN-LIB 1.0 property into an assertion. The property's own {@code assert} commands
 * together describe a violation. Those on the inputs alone become the premise, and the conclusion
 * is that the others do not all hold.
 */
public final class PropertyImport {
  private static final String INDENT = "    ";

  private PropertyImport() {}

  /** The source of a model, with the assertion that a file's property is not violated. */
  public static Imported read(ModelFile file, byte[] bytes, Imported model) {
    Source source = new Source(file.path().toString(), new String(bytes, StandardCharsets.UTF_8));
    if (source.text().indexOf('\0') >= 0) {
      throw file.malformed("the property is not UTF-8 text");
    }
    List<SExpression> declarations = new ArrayList<>();
    List<SExpression> asserted = new ArrayList<>();
    for (SExpression command : SExpression.read(source)) {
      switch (command.operator()) {
        case "declare-const" -> declarations.add(command);
        case "assert" -> asserted.add(condition(command));
        default ->
            throw command.unsupported(
                "a property is VNN-LIB 1.0, with the commands declare-const and assert");
      }
    }
    if (asserted.isEmpty()) {
      throw file.malformed("the property asserts nothing");
    }
    Signature function = model.signature();
    FormulaReader reader =
        new FormulaReader(Variables.of(declarations, function.inputs(), function.outputs(), file));
    return model.after(assertion(Formula.allOf(asserted.stream().map(reader::formula)), function));
  }

  private static SExpression condition(SExpression command) {
    List<SExpression> operands = command.operands(1);
    if (operands.size() > 1) {
      throw operands.get(1).malformed("'assert' takes one condition");
    }
    return operands.get(0);
  }

  private static String assertion(Formula violation, Signature function) {
    int inputs = function.inputs();
    List<Formula> premise =
        violation.conjuncts().stream().filter(f -> f.readsOnly(inputs)).toList();
    Formula unsafe =
        Formula.allOf(violation.conjuncts().stream().filter(f -> !f.readsOnly(inputs)));
    List<String> names = Stream.concat(function.inputNames().stream(), outputs(function)).toList();
    return "assert forall (%s)\n%s%snot (%s);\n"
        .formatted(
            function.declaredParameters(),
            INDENT,
            premise.isEmpty()
                ? ""
                : Formula.allOf(premise.stream()).text(names, INDENT) + "\n  -> ",
            unsafe.text(names, INDENT + "  "));
  }

  private static Stream<String> outputs(Signature function) {
    String call =
        function.parameters().stream()
            .map(Signature.Parameter::name)
            .collect(Collectors.joining(", ", function.name() + "(", ")"));
    return function.vectorResult()
        ? IntStream.range(0, function.outputs()).mapToObj(j -> call + "[" + j + "]")
        : Stream.of(call);
  }
}
