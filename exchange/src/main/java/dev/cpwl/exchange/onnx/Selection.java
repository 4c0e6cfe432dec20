package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.Term;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Makes a tensor each of whose elements is an element of some others. */
final class Selection {
  private final OnnxNode node;
  private final List<Tensor> sources;

  /** An element of one of the sources. */
  record Origin(int source, int element) {}

  Selection(OnnxNode node, List<Tensor> sources) {
    this.node = node;
    this.sources = sources;
  }

  /** The result where there is one source, given the element of it for each place. */
  static Tensor from(
      OnnxNode node, Tensor source, TensorShape shape, ToIntFunction<int[]> element) {
    return new Selection(node, List.of(source))
        .take(shape, place -> new Origin(0, element.applyAsInt(place)));
  }

  /**
   * The result, given the origin of each place. It is constant if all the sources are, or it is
   * empty.
   */
  Tensor take(TensorShape shape, Function<int[], Origin> origins) {
    IntFunction<Origin> origin = element -> origins.apply(shape.place(element));
    if (sources.stream().allMatch(Tensor.Constant.class::isInstance)) {
      ElementType type = sources.get(0).type();
      return node.folded(shape, type, element -> value(origin.apply(element)));
    }
    if (shape.size() == 0) {
      return Tensor.Constant.scalar(0).reshaped(shape);
    }
    int width = node.width(shape);
    List<Origin> row = IntStream.range(0, width).mapToObj(origin).toList();
    node.script().allowance().visit(shape.size());
    for (int element = width; element < shape.size(); element++) {
      node.batch()
          .require(isLike(origin.apply(element), row.get(element % width), element / width));
    }
    List<List<String>> elements = sources.stream().map(this::elements).toList();
    List<String> texts =
        row.stream()
            .map(
                from ->
                    sources.get(from.source) instanceof Tensor.Constant
                        ? node.number(value(from))
                        : elements.get(from.source).get(from.element))
            .toList();
    return node.result(shape, Term.listing(texts));
  }

  /**
   * Whether a later row of the batch takes from its own rows what the first takes from the first.
   */
  private boolean isLike(Origin later, Origin first, int row) {
    if (later.source != first.source) {
      return false;
    }
    return sources.get(first.source) instanceof Tensor.Computed x
        ? first.element < x.term().width()
            && later.element == first.element + row * x.term().width()
        : value(later) == value(first);
  }

  private List<String> elements(Tensor source) {
    return source instanceof Tensor.Computed x
        ? node.script().let("z", x.term()).elements()
        : List.of();
  }

  private double value(Origin origin) {
    return ((Tensor.Constant) sources.get(origin.source)).get(origin.element);
  }
}
