package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.Tree;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Precision;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a point's leaf and evaluates it, alone or beside other points. */
public final class TreeKernel implements PointKernel {
  private final Tree tree;
  private final Precision precision;
  private final int inputs;
  private final int outputs;
  private final WalkKernel walk;
  private final AffineMapTables maps;
  private final Table leaves;
  private final Table origin;
  private final Routine lattice;

  public TreeKernel(Tree tree, CodeOptions options) {
    this.tree = tree;
    precision = options.precision();
    inputs = tree.inputs();
    outputs = tree.bounds().size();
    walk = new WalkKernel("value", tree.search(), inputs, options.optimize());
    maps = AffineMapTables.of(tree, options.optimize());
    leaves = new Table.Ints("LEAVES", "What each leaf has for each output.", tree.leaves());
    origin =
        new Table.Reals(
            "ORIGIN",
            "What the inputs are measured from.",
            tree.origin().stream().mapToDouble(x -> x).toArray());
    lattice = tree.isFlat() ? affineMap() : lattice(affineMap());
  }

  private Routine affineMap() {
    RoutineBuilder code = new RoutineBuilder("affineMap", "An affine map's value at a point.");
    Expr map = code.parameter("map", Type.INT);
    PassedPoint x = PassedPoint.taken(code, inputs);
    code.give(maps.valueAt(code, map, x));
    return code.build();
  }

  private Routine lattice(Routine map) {
    Table members =
        new Table.Ints(
            "MEMBERS",
            "The affine maps of each max of mins: 4 times a map's number, 1 more at the end of a min, and 2 more at the end of all.",
            tree.members());
    RoutineBuilder code = new RoutineBuilder("lattice", "The max of mins that starts at a member.");
    Expr first = code.parameter("first", Type.INT);
    PassedPoint x = PassedPoint.taken(code, inputs);
    Expr.Local at = code.let("at", first);
    Expr.Local member = code.let("member", members.at(at));
    Expr value = x.pass(map, member.apply(Op.SHIFT_RIGHT, Expr.of(Tree.FLAG_BITS)));
    Expr.Local least = code.let("least", value);
    Expr.Local most = code.let("most", Expr.real(Double.NEGATIVE_INFINITY));
    code.repeat(
        member.mask(Expr.of(Tree.ENDS_LATTICE)).is(Expr.of(0)),
        tree.largestLattice() - 1,
        () -> {
          code.when(
              member.mask(Expr.of(Tree.ENDS_TERM)).is(Expr.of(0)).not(),
              () -> {
                code.set(most, most.max(least));
                code.set(least, Expr.real(Double.POSITIVE_INFINITY));
              });
          code.add(at, Expr.of(1));
          code.set(member, members.at(at));
          code.set(least, least.min(value));
        });
    code.give(most.max(least));
    return code.build();
  }

  @Override
  public List<Integer> scratch() {
    return PassedPoint.isSpread(inputs) ? List.of() : List.of(inputs);
  }

  @Override
  public void write(RoutineBuilder code, Ports ports, List<Expr> scratch) {
    deliver(code, find(code, ports, scratch), ports);
  }

  /** For each output, a kernel that evaluates only that output's part of the leaf. */
  public List<PointKernel> eachOutput() {
    return IntStream.range(0, outputs)
        .mapToObj(
            k ->
                PointKernel.of(
                    scratch(),
                    (code, ports, scratch) ->
                        ports.output(Expr.of(0), value(find(code, ports, scratch), k))))
        .toList();
  }

  private Found find(RoutineBuilder code, Ports ports, List<Expr> scratch) {
    if (PassedPoint.isSpread(inputs)) {
      PassedPoint x = read(code, ports);
      PassedPoint z = offsets(code, x);
      return new Found(walk.leaf(code, z), x, z);
    }
    Expr offsets = scratch.get(0);
    ports.copyInputs(offsets);
    if (tree.origin().stream().anyMatch(x -> x != 0)) {
      code.count("i", inputs, i -> code.store(offsets, i, offsets.at(i).minus(origin.at(i))));
    }
    PassedPoint z = PassedPoint.in(code, offsets, inputs);
    return new Found(walk.leaf(code, z), z, z);
  }

  /** Evaluates several points together. It must need no scratch. */
  public void writeInStep(RoutineBuilder code, List<Ports> lanes) {
    List<PassedPoint> points = lanes.stream().map(ports -> read(code, ports)).toList();
    List<PassedPoint> offsets = points.stream().map(x -> offsets(code, x)).toList();
    List<Expr> found = walk.leaves(code, offsets);
    for (int lane = 0; lane < lanes.size(); lane++) {
      deliver(
          code, new Found(found.get(lane), points.get(lane), offsets.get(lane)), lanes.get(lane));
    }
  }

  /** Writes the weights of the affine maps at a point. The tree is flat, and needs no scratch. */
  void writeSlopes(RoutineBuilder code, Expr point, Expr slopes) {
    PassedPoint x = PassedPoint.in(code, point, inputs);
    Expr leaf = walk.leaf(code, offsets(code, x));
    Expr known =
        code.let(
            "known",
            Formulas.balanced(Op.MAX, x.arguments()).atMost(Expr.real(Double.POSITIVE_INFINITY)));
    code.each(
        "output",
        outputs,
        output -> {
          Expr at = code.let("at", maps.start().apply(latticeAt(leaf, output)));
          code.each(
              "i",
              inputs,
              i ->
                  code.store(
                      slopes,
                      output.times(inputs).plus(i),
                      known.choose(maps.weights().at(at.plus(i)), Expr.real(Double.NaN))));
        });
  }

  private PassedPoint read(RoutineBuilder code, Ports ports) {
    return PassedPoint.spread(inputs, i -> code.hold("x" + i, ports.input(i)));
  }

  private PassedPoint offsets(RoutineBuilder code, PassedPoint x) {
    return PassedPoint.spread(
        inputs, i -> code.hold("z" + i, x.at(i).offset(Expr.real(tree.origin().get(i)))));
  }

  private Expr latticeAt(Expr leaf, Expr output) {
    return outputs == 1 ? leaf : leaves.at(leaf.plus(output));
  }

  private void deliver(RoutineBuilder code, Found found, Ports ports) {
    if (tree.bounds().stream().allMatch(List::isEmpty)) {
      code.each("output", outputs, k -> ports.output(k, unbounded(found, k)));
    } else {
      IntStream.range(0, outputs).forEach(k -> ports.output(Expr.of(k), value(found, k)));
    }
  }

  private Expr unbounded(Found found, Expr output) {
    return found.offsets().pass(lattice, latticeAt(found.leaf(), output));
  }

  private Expr value(Found found, int output) {
    Expr value = unbounded(found, Expr.of(output));
    for (Bound bound : tree.bounds().get(output)) {
      Affine limit = bound.limit();
      Expr other =
          limit.isConstant()
              ? Expr.real(precision.round(limit.constant()))
              : found.point().at(limit.variable(0));
      value = value.apply(Formulas.op(bound.kind()), other);
    }
    return value;
  }

  /** A point, its offsets from the tree's origin, and its leaf. */
  private record Found(Expr leaf, PassedPoint point, PassedPoint offsets) {}
}
