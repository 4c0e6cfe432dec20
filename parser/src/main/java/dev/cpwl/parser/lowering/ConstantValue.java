package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a {@code const} or a replacement stands for: either numbers or text. */
record ConstantValue(
    Declaration.Constant declaration, Optional<Value> numbers, Optional<Expr.Text> text) {
  /** How much of a value the origin shows. */
  private static final int SHOWN_CHARS = 1_000;

  private static final Pattern LIST_OF_NUMBERS = Pattern.compile("\\[[-\\d_.%, \\[\\]]*");

  /** Evaluates a constant in the file where it is written. */
  static ConstantValue of(Declaration.Constant constant, FileScope file) {
    Optional<Expr.Text> text = new Inliner(file, 0).scope().quoted(constant.value());
    return new ConstantValue(
        constant,
        text.isPresent() ? Optional.empty() : Optional.of(numbers(constant.value(), file)),
        text);
  }

  /** The value that a file has given to one of its constants. */
  static ConstantValue in(FileScope file, Declaration.Constant constant) {
    String name = constant.name().id();
    return new ConstantValue(constant, file.numbers(name), file.text(name));
  }

  static Value numbers(Expr expression, FileScope file) {
    Value value = new Inliner(file, 0).scope().value(expression);
    if (!value.isConstant()) {
      throw Mistake.of(
          Code.OUTSIDE_DOMAIN,
          expression.span(),
          "this constant has no value: it is outside a function's domain, or no case covers it",
          "change the argument, or add a case for it");
    }
    return value;
  }

  String name() {
    return declaration.name().id();
  }

  void defineIn(FileScope file) {
    numbers.ifPresent(value -> file.define(name(), value));
    text.ifPresent(value -> file.define(name(), value));
  }

  /** Equal for two constants that have the same effect, wherever they are written. */
  Object key(ProjectFiles files) {
    return text.<Object>map(path -> List.of(path.value(), files.nameOf(path)))
        .orElseGet(numbers::orElseThrow);
  }

  /** The value on one line: plain numbers as they are written, and any other as computed. */
  String shown(ProjectFiles files) {
    if (text.isPresent()) {
      return '"' + files.shown(text.get()) + '"';
    }
    if (declaration.value() instanceof Expr.Literal number) {
      return (number.negated() ? "-" : "") + number.span().text();
    }
    String written = declaration.value().span().text();
    return written.length() <= SHOWN_CHARS && LIST_OF_NUMBERS.matcher(written).matches()
        ? written
        : computed(numbers.orElseThrow());
  }

  private static String computed(Value value) {
    ValueShape shape = value.shape();
    StringBuilder text = new StringBuilder("[".repeat(shape.rank()));
    for (int i = 0; i < shape.size(); i++) {
      if (text.length() > SHOWN_CHARS) {
        return text + ", ... (" + shape + ")";
      }
      if (i > 0) {
        text.append(shape.isMatrix() && i % shape.columns() == 0 ? "], [" : ", ");
      }
      text.append(shape.names().isEmpty() ? "" : shape.names().get(i) + ": ");
      text.append(Numbers.format(value.at(i).constant()));
    }
    return text + "]".repeat(shape.rank());
  }
}
