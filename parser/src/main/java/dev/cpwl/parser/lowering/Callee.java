package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import java.util.List;

/** A declared function, with the file whose constants it sees. */
record Callee(FileScope file, Declaration.Function function) {
  String name() {
    return function.name().id();
  }

  List<ValueShape> inputs() {
    return file.inputsOf(function);
  }

  void checkArguments(Expr.Call call, List<Value> arguments) {
    if (arguments.size() != inputs().size()) {
      throw Mistake.of(
          Code.ARGUMENTS,
          call.span(),
          Words.quote(name())
              + " takes "
              + Words.count(inputs().size(), "argument")
              + ", not "
              + arguments.size(),
          "give one for each input declared on " + function.name().span().lineFrom(call.span()));
    }
    for (int i = 0; i < arguments.size(); i++) {
      checkArgument(i, arguments.get(i), call.arguments().get(i).span());
    }
  }

  void checkArgument(int index, Value argument, Span place) {
    ValueShape wanted = inputs().get(index);
    if (!argument.shape().fits(wanted)) {
      throw Mistake.of(
          Code.SHAPE,
          place,
          Words.quote(name()) + " takes " + wanted + " here, not " + argument.shape(),
          "pick elements as in v[0], or list them as in [a, b]");
    }
  }

  /** A key for this function with some arguments. The record's own hash would walk its body. */
  List<Object> with(List<Value> arguments) {
    return List.of(file, name(), arguments);
  }
}
