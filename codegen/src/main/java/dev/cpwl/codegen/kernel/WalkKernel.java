package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.Search;
import dev.cpwl.model.Optimize;
import java.util.List;
import java.util.stream.IntStream;

/** The tables of a {@link Search}, and the code that walks it. */
public final class WalkKernel {
  private final Search search;
  private final Routine step;

  /** The names of its routine and tables start with {@code name}. */
  WalkKernel(String name, Search search, int inputs, Optimize optimize) {
    this.search = search;
    String doc = "Each plane's weights, then its constant.";
    Table links =
        new Table.Ints(
            Searches.tableName(name, "LINKS"),
            "For each split, what lies above its plane and below: a split, or -1 less a leaf.",
            search.links());
    RoutineBuilder code =
        new RoutineBuilder(name + "Step", "The link on a point's side of a split.");
    Expr split = code.parameter("split", Type.INT);
    PassedPoint x = PassedPoint.taken(code, inputs);
    String planes = Searches.tableName(name, "PLANES");
    if (optimize == Optimize.SIZE && search.sharingPays()) {
      Table numbers =
          new Table.Ints(
              Searches.tableName(name, "SPLITS"), "Each split's plane.", search.planeNumbers());
      Expr at = code.let("at", numbers.at(split).times(inputs + 1));
      Expr side = x.form(code, new Table.Reals(planes, doc, search.distinctPlanes()), at);
      code.give(links.at(split.times(2).minus(code.let("side", side).sign())));
    } else {
      // The plane and both links are fetched at once, and the plane's sign picks one.
      Expr at = code.let("at", split.times(inputs + 1));
      Expr side = code.let("side", x.form(code, new Table.Reals(planes, doc, search.planes()), at));
      Expr above = code.let("above", links.at(split.times(2)));
      Expr below = code.let("below", links.at(split.times(2).plus(1)));
      code.give(above.apply(Op.XOR, above.apply(Op.XOR, below).mask(side.sign())));
    }
    step = code.build();
  }

  /** The number of a point's leaf. */
  Expr leaf(RoutineBuilder code, PassedPoint x) {
    if (search.splits() == 0) {
      return Expr.of(-1 - search.root());
    }
    Expr.Local link = code.let("link", Expr.of(search.root()));
    code.repeat(Expr.of(0).atMost(link), search.depth(), () -> code.set(link, x.pass(step, link)));
    return code.let("leaf", Expr.of(-1).minus(link));
  }

  /** The leaves of several points, which walk in step so that their memory latencies overlap. */
  List<Expr> leaves(RoutineBuilder code, List<PassedPoint> points) {
    if (search.splits() == 0) {
      return points.stream().map(x -> leaf(code, x)).toList();
    }
    Routine advance = advance(points.get(0).size());
    List<Expr.Local> links =
        points.stream().map(x -> code.let("link", Expr.of(search.root()))).toList();
    code.repeat(
        Expr.of(0).atMost(Formulas.balanced(Op.AND, List.copyOf(links))),
        search.depth(),
        () ->
            IntStream.range(0, links.size())
                .forEach(i -> code.set(links.get(i), points.get(i).pass(advance, links.get(i)))));
    return links.stream().<Expr>map(link -> code.let("leaf", Expr.of(-1).minus(link))).toList();
  }

  private Routine advance(int inputs) {
    RoutineBuilder code =
        new RoutineBuilder("advance", "Takes a step, or with no branch stays at a leaf.");
    Expr link = code.parameter("link", Type.INT);
    PassedPoint x = PassedPoint.taken(code, inputs);
    Expr done = code.let("done", link.sign());
    Expr next = code.let("next", x.pass(step, link.mask(done.apply(Op.XOR, Expr.of(-1)))));
    code.give(next.apply(Op.XOR, next.apply(Op.XOR, link).mask(done)));
    return code.build();
  }
}
