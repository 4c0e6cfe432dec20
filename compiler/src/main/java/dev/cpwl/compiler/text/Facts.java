package dev.cpwl.compiler.text;

import dev.cpwl.codegen.Printout;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.model.ir.Traits;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What {@code stats} shows of a function.
 *
 * @param caveats a sentence for each theorem whose bound cannot hold
 * @param code empty if the class is past a size limit
 * @param traits per output; empty unless they were asked for
 */
public record Facts(
    Signature signature,
    List<GridFacts> grids,
    Statistics statistics,
    List<String> caveats,
    Optional<Printout> code,
    Optional<List<Traits>> traits) {
  public Facts with(List<Traits> properties) {
    return new Facts(signature, grids, statistics, caveats, code, Optional.of(properties));
  }

  /** The number of layers as the theorems count them: with the outputs, without the inputs. */
  int layers() {
    return statistics.layerWidths().size() - 1;
  }

  /** The width of the widest hidden layer. */
  int width() {
    return statistics.layerWidths().subList(1, layers()).stream().reduce(0, Math::max);
  }

  OptionalDouble codeErrorBound() {
    return code.stream().mapToDouble(Printout::errorBound).findFirst();
  }

  OptionalDouble roundingBound() {
    return code.map(Printout::roundingBound).orElse(OptionalDouble.empty());
  }
}
