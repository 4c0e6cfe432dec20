package dev.cpwl.exchange;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Gives each ONNX operator its meaning in .cpwl, for one row of a batch.
 *
 * <p>Every computed tensor holds the rows of the batch one after the other, with the batch as its
 * first dimension unless that is 1. A node that would treat the rows unlike, or mix them, is
 * refused.
 */
final class OnnxLowering {
  /** An expression longer than this gets a name before more is added to it. */
  private static final int SHORT_SUM = 60;

  private final Script script;
  private final OnnxNode node;

  private OnnxLowering(Script script, OnnxNode node) {
    this.script = script;
    this.node = node;
  }

  static Tensor lower(OnnxNode node, Script script) {
    Tensor result = new OnnxLowering(script, node).result();
    if (result instanceof Tensor.Computed value) {
      script.count(value.term().width());
      int batch = batch(value);
      if (batch > 1 && value.shape().sizeBefore(1) != batch) {
        throw node.unsupported("mixes the rows of a batch");
      }
    }
    return result;
  }

  private static int batch(Tensor.Computed value) {
    return value.shape().size() / value.term().width();
  }

  private Tensor result() {
    return switch (node.operator()) {
      case GEMM -> gemm();
      case MAT_MUL -> matMul();
      case ADD ->
          node.input(0) instanceof Tensor.Computed first
              ? add(first, node.input(1), BigDecimal.ONE)
              : add(node.computed(1), node.input(0), BigDecimal.ONE);
      case RELU -> activation(x -> x.apply("relu"));
      case LEAKY_RELU -> activation(this::leakyRelu);
      case CLIP -> activation(this::clip);
      case FLATTEN -> flatten();
      case RESHAPE -> reshape();
      case IDENTITY -> node.input(0);
      case CONSTANT -> node.value();
    };
  }

  /** alpha A' B' + beta C, where a prime is a transposition if an attribute asks for it. */
  private Tensor gemm() {
    if (node.integer("transA", 0) != 0) {
      throw node.unsupported("transposes its input, so a row of the batch is not a point");
    }
    if (node.input(0).shape().rank() != 2 || node.input(1).shape().rank() != 2) {
      throw misfit(node.input(0), node.input(1));
    }
    Tensor.Computed x = node.computed(0);
    List<Row> rows = rows(x, node.integer("transB", 0) != 0, node.decimal(node.real("alpha", 1)));
    Shape shape = product(x, rows.size());
    BigDecimal beta = node.decimal(node.real("beta", 1));
    if (node.hasInput(2) && node.input(2) instanceof Tensor.Constant constant) {
      List<BigDecimal> bias = broadcast(constant, shape, rows.size(), beta);
      List<Row> biased =
          IntStream.range(0, rows.size())
              .mapToObj(i -> new Row(rows.get(i).weights(), bias.get(i)))
              .toList();
      return new Tensor.Computed(shape, script.layer(biased, x.term()));
    }
    Tensor.Computed product = new Tensor.Computed(shape, script.layer(rows, x.term()));
    return node.hasInput(2) ? add(product, node.input(2), beta) : product;
  }

  /** As NumPy has it, a vector on the right is a column, whose dimension the result then drops. */
  private Tensor matMul() {
    Tensor.Computed x = node.computed(0);
    int rank = node.constant(1).shape().rank();
    if (x.shape().rank() == 0 || rank == 0 || rank > 2) {
      throw misfit(x, node.input(1));
    }
    List<Row> rows = rows(x, rank == 1, BigDecimal.ONE);
    Shape shape = product(x, rows.size());
    return new Tensor.Computed(
        rank == 1 ? new Shape(shape.dimensions().subList(0, shape.rank() - 1)) : shape,
        script.layer(rows, x.term()));
  }

  /** The rows of the layer whose weights are the second input, scaled. */
  private List<Row> rows(Tensor.Computed x, boolean transposed, BigDecimal scale) {
    Tensor.Constant weights = node.constant(1);
    int senders = weights.shape().fromEnd(transposed ? 0 : 1);
    int neurons = weights.shape().fromEnd(transposed ? 1 : 0);
    if (x.shape().fromEnd(0) != senders) {
      throw misfit(x, weights);
    }
    if (x.term().width() != senders) {
      throw node.unsupported("needs one vector per point, but is given the shape " + x.shape());
    }
    List<Row> rows = new ArrayList<>();
    for (int neuron = 0; neuron < neurons; neuron++) {
      SortedMap<Integer, BigDecimal> row = new TreeMap<>();
      for (int sender = 0; sender < senders; sender++) {
        int index = transposed ? neuron * senders + sender : sender * neurons + neuron;
        double weight = weights.elements().applyAsDouble(index);
        if (weight != 0) {
          row.put(sender, scaled(weight, scale));
        }
      }
      script.count(row.size() + 1);
      rows.add(new Row(row, BigDecimal.ZERO));
    }
    return rows;
  }

  private Shape product(Tensor.Computed x, int neurons) {
    List<Long> dimensions = new ArrayList<>();
    x.shape().dimensions().forEach(dimension -> dimensions.add((long) dimension));
    dimensions.set(dimensions.size() - 1, (long) neurons);
    return Shape.of(dimensions).orElseThrow(() -> node.malformed("has too large a result"));
  }

  private Tensor add(Tensor.Computed x, Tensor other, BigDecimal scale) {
    Shape shape = x.shape().padded(other.shape().rank());
    int width = x.term().width();
    if (other instanceof Tensor.Computed y) {
      if (!y.shape().padded(shape.rank()).equals(shape) || y.term().width() != width) {
        throw misfit(x, y);
      }
      String factor = scale.compareTo(BigDecimal.ONE) == 0 ? "" : Numbers.format(scale) + " * ";
      Term scaled = Term.of(factor + script.let("z", y.term()).text(), width);
      return new Tensor.Computed(shape, script.let("z", x.term().plus(scaled)));
    }
    Term sum = x.term().text().length() > SHORT_SUM ? script.let("z", x.term()) : x.term();
    Term bias = script.vector(broadcast((Tensor.Constant) other, shape, width, scale));
    return new Tensor.Computed(shape, sum.plus(bias));
  }

  /** The numbers that a constant puts against one row of a batch, scaled. */
  private List<BigDecimal> broadcast(
      Tensor.Constant constant, Shape target, int width, BigDecimal scale) {
    Shape shape = constant.shape();
    if (!shape.fills(target) || (target.size() > width && shape.fromEnd(target.rank() - 1) > 1)) {
      throw node.unsupported("adds a tensor of shape " + shape + " to one of shape " + target);
    }
    return IntStream.range(0, width)
        .mapToObj(i -> scaled(constant.elements().applyAsDouble(shape.source(i, target)), scale))
        .toList();
  }

  private BigDecimal scaled(double value, BigDecimal scale) {
    return node.decimal(value).multiply(scale);
  }

  private Tensor activation(UnaryOperator<Term> function) {
    Tensor.Computed x = node.computed(0);
    return new Tensor.Computed(x.shape(), script.let("h", function.apply(x.term())));
  }

  /** x where x >= 0 and alpha x elsewhere: their max if alpha <= 1, and otherwise their min. */
  private Term leakyRelu(Term term) {
    double alpha = node.real("alpha", 0.01f);
    Term x = script.let("z", term);
    return x.apply(
        alpha <= 1 ? "max" : "min", Numbers.format(node.decimal(alpha)) + " * " + x.text());
  }

  /** min(max(x, low), high), which is also what clamp means when low is above high. */
  private Term clip(Term x) {
    Optional<String> low = bound(1, "min", -1);
    Optional<String> high = bound(2, "max", 1);
    if (low.isPresent() && high.isPresent()) {
      return x.apply("clamp", low.get(), high.get());
    }
    return low.map(value -> x.apply("max", value))
        .or(() -> high.map(value -> x.apply("min", value)))
        .orElse(x);
  }

  /**
   * A bound of Clip: an input from operator set 11 on, and an attribute before. Exporters write "no
   * bound" as the end of the type's range, or as infinity.
   */
  private Optional<String> bound(int input, String attribute, int side) {
    double bound = node.real(attribute, side * Float.MAX_VALUE);
    if (node.hasInput(input)) {
      Tensor.Constant constant = node.constant(input);
      if (constant.shape().size() != 1) {
        throw node.malformed("has a bound of shape " + constant.shape() + ", not one number");
      }
      bound = constant.elements().applyAsDouble(0);
    }
    return side * bound == Float.MAX_VALUE || side * bound >= Double.MAX_VALUE
        ? Optional.empty()
        : Optional.of(Numbers.format(node.decimal(bound)));
  }

  private Tensor flatten() {
    Tensor.Computed x = node.computed(0);
    int rank = x.shape().rank();
    long axis = node.integer("axis", 1);
    if (axis < -rank || axis > rank) {
      throw node.malformed("has the axis " + axis + " for a tensor of shape " + x.shape());
    }
    int outer = x.shape().sizeBefore((int) (axis < 0 ? axis + rank : axis));
    return new Tensor.Computed(new Shape(List.of(outer, x.shape().size() / outer)), x.term());
  }

  /** In the new shape, -1 stands for what is left, and 0 for the old dimension at that place. */
  private Tensor reshape() {
    Tensor.Computed x = node.computed(0);
    Tensor.Constant target = node.constant(1);
    int batch = batch(x);
    int width = x.term().width();
    if (target.shape().size() == 2 && x.shape().rank() > 0) {
      double rows = target.elements().applyAsDouble(0);
      double columns = target.elements().applyAsDouble(1);
      if (rows == 0 && node.integer("allowzero", 0) == 0) {
        rows = x.shape().sizeBefore(1);
      }
      if (rows == batch ? columns == width || columns == -1 : rows == -1 && columns == width) {
        return new Tensor.Computed(new Shape(List.of(batch, width)), x.term());
      }
    }
    throw node.unsupported("does more than flatten a tensor of shape " + x.shape());
  }

  private CpwlException misfit(Tensor left, Tensor right) {
    return node.malformed("cannot combine the shapes " + left.shape() + " and " + right.shape());
  }
}
