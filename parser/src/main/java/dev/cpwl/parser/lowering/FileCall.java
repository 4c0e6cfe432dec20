package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.parser.csv.CsvFile;
import dev.cpwl.parser.csv.DecimalMark;
import dev.cpwl.parser.syntax.Expr;
import java.util.List;
import java.util.Optional;

/** The arguments of a call that reads a data file, which may end with {@code decimal: ","}. */
final class FileCall {
  private FileCall() {}

  /** The call without that argument. */
  static Expr.Call positional(Expr.Call call) {
    List<Expr> all = call.arguments();
    return last(call).isEmpty()
        ? call
        : new Expr.Call(
            call.span(), call.qualifier(), call.function(), all.subList(0, all.size() - 1));
  }

  /** The file at a path, with the decimal mark that the call states. */
  static CsvFile file(LocalScope scope, Expr.Call call, Expr.Text path) {
    return new CsvFile(path.value(), path.span(), last(call).map(item -> mark(scope, item)));
  }

  private static Optional<Expr.Labelled> last(Expr.Call call) {
    List<Expr> all = call.arguments();
    return !all.isEmpty() && all.get(all.size() - 1) instanceof Expr.Labelled item
        ? Optional.of(item)
        : Optional.empty();
  }

  private static DecimalMark mark(LocalScope scope, Expr.Labelled item) {
    return scope
        .quoted(item.value())
        .filter(text -> item.label().id().equals("decimal"))
        .flatMap(text -> DecimalMark.of(text.value()))
        .orElseThrow(
            () ->
                Mistake.of(
                    Code.ARGUMENTS,
                    item.span(),
                    "the only named argument of a data file is its decimal mark",
                    "write: decimal: \",\" or decimal: \".\""));
  }
}
