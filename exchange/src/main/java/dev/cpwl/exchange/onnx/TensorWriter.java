package dev.cpwl.exchange.onnx;

import com.google.protobuf.CodedOutputStream;
import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.MessageBuilder;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Signature;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes a layer's weights and biases as tensors, rounded to one type. The numbers go straight to
 * the stream, so the zeros of a dense matrix take no memory.
 */
final class TensorWriter {
  /** A protobuf message ends at 2 GiB; the rest of that is left for names and nodes. */
  private static final long MAX_BYTES = 2_000_000_000L;

  private final Precision precision;
  private final boolean sparse;

  TensorWriter(Precision precision, boolean sparse) {
    this.precision = precision;
    this.sparse = sparse;
  }

  ElementType type() {
    return precision == Precision.FLOAT ? ElementType.FLOAT : ElementType.DOUBLE;
  }

  /** Returns if the file can hold a network, and a runtime each of its matrices with the zeros. */
  void requireRoom(Network network, Signature function) {
    List<Integer> widths = network.layerWidths();
    long dense = 0;
    long least = 0;
    long largest = 0;
    for (int depth = 0; depth < network.layers().size(); depth++) {
      List<Affine> neurons = network.layers().get(depth);
      long matrix = denseBytes(neurons, widths.get(depth));
      dense += matrix + denseBytes(neurons, 1);
      least += Math.min(matrix, sparseBytes(neurons)) + denseBytes(neurons, 1);
      largest = Math.max(largest, matrix);
    }
    if (Math.max(least, largest) > MAX_BYTES) {
      throw new CpwlException(
          tooLarge(function, "ONNX, even with --sparse")
              .withNote(
                  "neither the file (%s) nor a matrix once a runtime fills in its zeros (%s) may pass 2 GB"
                      .formatted(megabytes(least), megabytes(largest)))
              .withRemedy("export it as .json"));
    }
    if (!sparse && dense > MAX_BYTES) {
      throw new CpwlException(
          tooLarge(function, "ONNX with dense weights")
              .withNote("they take " + megabytes(dense) + ", and the file may not pass 2 GB")
              .withRemedy("export it with --sparse, which takes " + megabytes(least)));
    }
  }

  private static Diagnostic tooLarge(Signature function, String format) {
    return Diagnostic.error(
        Code.SIZE_LIMIT,
        function.span(),
        "the network of '" + function.name() + "' is too large for " + format);
  }

  private static String megabytes(long bytes) {
    return Numbers.formatCount((bytes + 999_999) / 1_000_000) + " MB";
  }

  /** Whether sparse weights were asked for, and a matrix is smaller without its zeros. */
  boolean isSparse(List<Affine> neurons, int width) {
    return sparse && sparseBytes(neurons) < denseBytes(neurons, width);
  }

  MessageBuilder bias(String name, List<Affine> neurons) {
    return tensor(
        name, type(), neurons, (out, row) -> put(out, neurons.get(row).constant()), neurons.size());
  }

  /** A matrix with a row for each neuron. */
  MessageBuilder dense(String name, List<Affine> neurons, int width) {
    byte[] zeros = new byte[width * precision.bytes()];
    RowWriter weights =
        (out, row) -> {
          Affine neuron = neurons.get(row);
          int column = 0;
          for (int term = 0; term < neuron.size(); term++) {
            out.writeRawBytes(zeros, 0, (neuron.variable(term) - column) * precision.bytes());
            put(out, neuron.weight(term));
            column = neuron.variable(term) + 1;
          }
          out.writeRawBytes(zeros, 0, (width - column) * precision.bytes());
        };
    return tensor(name, type(), neurons, weights, neurons.size(), width);
  }

  /** The same matrix as its weights that are not 0, with their rising indices in the dense one. */
  MessageBuilder sparse(String name, List<Affine> neurons, int width) {
    RowWriter weights =
        (out, row) -> {
          for (int term = 0; term < neurons.get(row).size(); term++) {
            put(out, neurons.get(row).weight(term));
          }
        };
    RowWriter indices =
        (out, row) -> {
          for (int term = 0; term < neurons.get(row).size(); term++) {
            out.writeFixed64NoTag((long) row * width + neurons.get(row).variable(term));
          }
        };
    int count = (int) count(neurons);
    return new MessageBuilder()
        .add(Field.SPARSE_VALUES, tensor(name, type(), neurons, weights, count))
        .add(
            Field.SPARSE_INDICES,
            tensor(name + ".indices", ElementType.INT64, neurons, indices, count))
        .add(Field.SPARSE_DIMENSIONS, neurons.size())
        .add(Field.SPARSE_DIMENSIONS, width);
  }

  private long denseBytes(List<Affine> neurons, int width) {
    return (long) neurons.size() * width * precision.bytes();
  }

  private long sparseBytes(List<Affine> neurons) {
    return count(neurons) * (precision.bytes() + Long.BYTES);
  }

  private static long count(List<Affine> neurons) {
    return neurons.stream().mapToLong(Affine::size).sum();
  }

  private void put(CodedOutputStream out, BigFraction coefficient) throws IOException {
    double value = precision.round(coefficient);
    if (precision == Precision.FLOAT) {
      out.writeFloatNoTag((float) value);
    } else {
      out.writeDoubleNoTag(value);
    }
  }

  /** Writes one neuron's share of a tensor's raw data. */
  private interface RowWriter {
    void write(CodedOutputStream out, int row) throws IOException;
  }

  private static MessageBuilder tensor(
      String name, ElementType type, List<Affine> neurons, RowWriter data, int... dimensions) {
    MessageBuilder tensor = new MessageBuilder();
    Arrays.stream(dimensions).forEach(size -> tensor.add(Field.TENSOR_DIMENSIONS, size));
    return tensor
        .add(Field.TENSOR_TYPE, type.number())
        .add(Field.TENSOR_NAME, name)
        .add(
            Field.TENSOR_RAW,
            Arrays.stream(dimensions).reduce(type.bytes(), Math::multiplyExact),
            out -> {
              for (int row = 0; row < neurons.size(); row++) {
                Budget.UNLIMITED.check();
                data.write(out, row);
              }
            });
  }
}
