package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.plan.Gains;
import dev.cpwl.codegen.plan.Tree;
import dev.cpwl.model.Optimize;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The affine maps of a {@link Tree}. Both layouts give the same bits.
 *
 * @param start where an affine map's weights are
 * @param constants empty if each follows its affine map's weights
 */
record AffineMapTables(Table weights, UnaryOperator<Expr> start, Optional<Table> constants) {
  static AffineMapTables of(Tree tree, Optimize optimize) {
    int inputs = tree.inputs();
    Optional<Gains> gains = optimize == Optimize.SIZE ? tree.gains() : Optional.empty();
    if (gains.isEmpty()) {
      return new AffineMapTables(
          new Table.Reals("MAPS", "Each affine map's weights, then its constant.", tree.maps()),
          map -> map.times(inputs + 1),
          Optional.empty());
    }
    Table numbers =
        new Table.Ints("MAP_GAINS", "Each affine map's row in GAINS.", gains.get().numbers());
    return new AffineMapTables(
        new Table.Reals(
            "GAINS", "The rows of weights that the affine maps share.", gains.get().weights()),
        map -> numbers.at(map).times(inputs),
        Optional.of(
            new Table.Reals("OFFSETS", "Each affine map's constant.", gains.get().constants())));
  }

  Expr valueAt(RoutineBuilder code, Expr map, PassedPoint x) {
    Expr at = code.let("at", start.apply(map));
    return constants.isPresent()
        ? x.form(code, weights, at, constants.get().at(map))
        : x.form(code, weights, at);
  }
}
