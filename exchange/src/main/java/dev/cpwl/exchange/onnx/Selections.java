package dev.cpwl.exchange.onnx;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The operators that reorder, join or pick elements. */
final class Selections {
  private Selections() {}

  static Tensor transpose(OnnxNode node) {
    int rank = node.input(0).shape().rank();
    List<Long> reversed = LongStream.range(0, rank).mapToObj(axis -> rank - 1 - axis).toList();
    List<Integer> order = node.axes(node.integers("perm").orElse(reversed), rank);
    if (order.size() != rank) {
      throw node.malformed("must name each of " + rank + " axes");
    }
    return permuted(node, node.input(0), order);
  }

  /** The tensor whose axis i is axis {@code order.get(i)} of another. */
  static Tensor permuted(OnnxNode node, Tensor x, List<Integer> order) {
    TensorShape shape = new TensorShape(order.stream().map(x.shape()::get).toList());
    return Selection.from(
        node, x, shape, place -> x.shape().element(axis -> place[order.indexOf(axis)]));
  }

  static Tensor concat(OnnxNode node) {
    List<Tensor> parts = node.inputs();
    TensorShape first = parts.get(0).shape();
    int along = node.index(node.integer("axis", 1), first.rank());
    TreeMap<Long, Integer> partsByStart = new TreeMap<>();
    long length = 0;
    for (int part = 0; part < parts.size(); part++) {
      TensorShape shape = parts.get(part).shape();
      if (shape.rank() != first.rank()
          || IntStream.range(0, first.rank())
              .anyMatch(a -> a != along && shape.get(a) != first.get(a))) {
        throw node.misfit(parts.get(0), parts.get(part));
      }
      partsByStart.put(length, part);
      length += shape.get(along);
    }
    List<Long> dimensions = first.draft();
    dimensions.set(along, length);
    return new Selection(node, parts)
        .take(
            node.shape(dimensions),
            place -> {
              Map.Entry<Long, Integer> part = partsByStart.floorEntry((long) place[along]);
              int start = part.getKey().intValue();
              TensorShape shape = parts.get(part.getValue()).shape();
              return new Selection.Origin(
                  part.getValue(),
                  shape.element(axis -> place[axis] - (axis == along ? start : 0)));
            });
  }

  static Tensor gather(OnnxNode node) {
    int axis = node.index(node.integer("axis", 0), node.input(0).shape().rank());
    return gathered(node, node.input(0), axis, node.constant(1).shape());
  }

  /** A list of indices along the last axis, where a vector is taken as one row. */
  static Tensor features(OnnxNode node) {
    Tensor x = node.input(0);
    if (x.shape().rank() < 2) {
      x = x.reshaped(new TensorShape(List.of(1, x.shape().size())));
    }
    return gathered(
        node, x, x.shape().rank() - 1, TensorShape.vector(node.constant(1).shape().size()));
  }

  static Tensor expand(OnnxNode node) {
    Tensor x = node.input(0);
    Tensor frame = Tensor.Constant.scalar(0).reshaped(node.shape(node.integers(1)));
    TensorShape shape = new Broadcast(node, List.of(x, frame)).shape();
    return Selection.from(
        node, x, shape, place -> x.shape().source(shape.element(axis -> place[axis]), shape));
  }

  static Tensor tile(OnnxNode node) {
    TensorShape old = node.input(0).shape();
    List<Long> repeats = node.integers(1);
    if (repeats.size() != old.rank() || repeats.stream().anyMatch(n -> n != n.intValue())) {
      throw node.malformed("must have a count for each of " + old.rank() + " axes");
    }
    TensorShape shape =
        node.shape(
            IntStream.range(0, old.rank())
                .mapToObj(axis -> old.get(axis) * repeats.get(axis))
                .toList());
    return Selection.from(
        node, node.input(0), shape, place -> old.element(axis -> place[axis] % old.get(axis)));
  }

  /** Each matrix, with zeros on one side of a diagonal. */
  static Tensor triangle(OnnxNode node) {
    TensorShape shape = node.input(0).shape();
    if (shape.rank() < 2) {
      throw node.malformed("needs a matrix, not a tensor of shape " + shape);
    }
    double diagonal = node.hasInput(1) ? node.scalar(1) : 0;
    int side = node.integer("upper", 1) != 0 ? 1 : -1;
    return new Selection(node, List.of(node.input(0), Tensor.Constant.scalar(0)))
        .take(
            shape,
            place ->
                side * (place[shape.rank() - 1] - place[shape.rank() - 2] - diagonal) >= 0
                    ? new Selection.Origin(0, shape.element(axis -> place[axis]))
                    : new Selection.Origin(1, 0));
  }

  static Tensor where(OnnxNode node) {
    Tensor.Constant condition = node.constant(0);
    List<Tensor> choices = List.of(node.input(1), node.input(2));
    TensorShape shape = new Broadcast(node, node.inputs()).shape();
    return new Selection(node, choices)
        .take(
            shape,
            place -> {
              int element = shape.element(axis -> place[axis]);
              int choice = condition.get(condition.shape().source(element, shape)) != 0 ? 0 : 1;
              return new Selection.Origin(
                  choice, choices.get(choice).shape().source(element, shape));
            });
  }

  /** An If as {@link Inliner} leaves it, whose other candidate was never worked out. */
  static Tensor branch(OnnxNode node) {
    return node.input(node.scalar(0) != 0 ? 1 : 2);
  }

  /** One axis is replaced by those of the indices, which are the node's second input. */
  private static Tensor gathered(OnnxNode node, Tensor x, int along, TensorShape listed) {
    List<Integer> indices =
        node.integers(1).stream().map(index -> node.index(index, x.shape().get(along))).toList();
    List<Long> dimensions = Reshapings.without(x.shape(), List.of(along)).draft();
    dimensions.addAll(along, listed.draft());
    return Selection.from(
        node,
        x,
        node.shape(dimensions),
        place -> {
          int index = indices.get(listed.element(axis -> place[along + axis]));
          return x.shape()
              .element(
                  axis ->
                      axis == along
                          ? index
                          : place[axis < along ? axis : axis + listed.rank() - 1]);
        });
  }
}
