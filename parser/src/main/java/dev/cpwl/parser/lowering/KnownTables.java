package dev.cpwl.parser.lowering;

import dev.cpwl.model.CpwlException;
import dev.cpwl.parser.tables.GridData;
import dev.cpwl.parser.tables.Inverse;
import dev.cpwl.parser.tables.Scatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The tables and inverses of a project. Each is checked once, however often it is used. */
final class KnownTables {
  private final Map<CurveTable.Points, CurveTable> curves = new HashMap<>();
  private final Map<List<?>, GridData> grids = new HashMap<>();
  private final Map<List<Value>, Scatter> scatters = new HashMap<>();
  private final Map<List<Object>, Inverse> inverses = new HashMap<>();
  private final Scatter.Factory factory = new Scatter.Factory();

  CurveTable curve(CurveTable.Points points, Supplier<CurveTable> make) {
    return known(curves, points, make);
  }

  /** The key is the constant arguments, or the name of a cross table's file. */
  GridData grid(List<?> key, Supplier<GridData> make) {
    return known(grids, key, make);
  }

  Scatter scatter(List<Value> constants, Function<Scatter.Factory, Scatter> make) {
    return known(scatters, constants, () -> make.apply(factory));
  }

  Inverse inverse(Callee function, List<Value> constants, Supplier<Inverse> make) {
    return known(inverses, function.with(constants), make);
  }

  /** Making an inverse may make others, which {@code computeIfAbsent} does not allow. */
  private static <K, V> V known(Map<K, V> made, K key, Supplier<V> make) {
    V table = made.get(key);
    if (table == null) {
      try {
        table = make.get();
      } catch (CpwlException refusal) {
        throw Mistake.of(refusal);
      }
      made.put(key, table);
    }
    return table;
  }
}
