package dev.cpwl.exchange;

import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.cpwl.model.CpwlException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * Reads an ONNX tensor's numbers from wherever they are kept: the field for their type, {@code
 * raw_data}, or a file beside the model. Nothing is copied, so a dense matrix of zeros is cheap.
 */
final class TensorReader {
  private static final int MAX_RANK = 32;

  private final ModelFile file;
  private final TensorProto tensor;
  private final String name;

  private TensorReader(ModelFile file, TensorProto tensor, String name) {
    this.file = file;
    this.tensor = tensor;
    this.name = name;
  }

  static Tensor.Constant read(ModelFile file, TensorProto tensor, String name) {
    TensorReader reader = new TensorReader(file, tensor, name);
    Shape shape = shape(file, tensor.getDimsList(), name);
    return new Tensor.Constant(name, shape, reader.elements(shape.size()));
  }

  static Shape shape(ModelFile file, List<Long> dimensions, String name) {
    if (dimensions.size() > MAX_RANK) {
      throw file.malformed(
          "the tensor " + ModelFile.quote(name) + " has over " + MAX_RANK + " dimensions");
    }
    return Shape.of(dimensions)
        .orElseThrow(
            () ->
                file.malformed(
                    "the tensor %s has the shape %s, which is empty or too large"
                        .formatted(ModelFile.quote(name), dimensions)));
  }

  static String typeName(int type) {
    DataType known = DataType.forNumber(type);
    return known == null ? "number " + type : known.name().toLowerCase(Locale.ROOT);
  }

  private IntToDoubleFunction elements(int size) {
    boolean raw =
        tensor.hasRawData() || tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL;
    return switch (tensor.getDataType()) {
      case DataType.FLOAT_VALUE ->
          raw
              ? bytes(size, Float.BYTES).asFloatBuffer()::get
              : listed(size, tensor.getFloatDataCount(), tensor::getFloatData);
      case DataType.DOUBLE_VALUE ->
          raw
              ? bytes(size, Double.BYTES).asDoubleBuffer()::get
              : listed(size, tensor.getDoubleDataCount(), tensor::getDoubleData);
      case DataType.INT64_VALUE ->
          raw
              ? bytes(size, Long.BYTES).asLongBuffer()::get
              : listed(size, tensor.getInt64DataCount(), tensor::getInt64Data);
      case DataType.FLOAT16_VALUE -> {
        IntToDoubleFunction bits =
            raw
                ? bytes(size, Short.BYTES).asShortBuffer()::get
                : listed(size, tensor.getInt32DataCount(), tensor::getInt32Data);
        yield index -> half((int) bits.applyAsDouble(index));
      }
      default ->
          throw malformed(
              "has the type " + typeName(tensor.getDataType()) + ", not float, double or float16");
    };
  }

  /** IEEE 754 binary16: a sign, five bits of exponent biased by 15, and ten of fraction. */
  private static double half(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 31 -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return (bits & 0x8000) == 0 ? size : -size;
  }

  private IntToDoubleFunction listed(int size, int found, IntToDoubleFunction elements) {
    if (found != size) {
      throw malformed("holds " + found + " numbers, but its shape needs " + size);
    }
    return elements;
  }

  private ByteBuffer bytes(int size, int each) {
    long needed = (long) size * each;
    ByteBuffer bytes =
        tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL
            ? external(needed)
            : tensor.getRawData().asReadOnlyByteBuffer();
    if (bytes.remaining() != needed) {
      throw malformed("holds " + bytes.remaining() + " bytes, but its shape needs " + needed);
    }
    return bytes.order(ByteOrder.LITTLE_ENDIAN);
  }

  /** ONNX keeps external data in the model's folder or below, and no other file is opened. */
  private ByteBuffer external(long needed) {
    Map<String, String> entries = new HashMap<>();
    for (StringStringEntryProto entry : tensor.getExternalDataList()) {
      entries.put(entry.getKey(), entry.getValue());
    }
    String location = entries.getOrDefault("location", "");
    String kept = "is kept in " + ModelFile.quote(location) + ", ";
    try {
      Path folder = file.path().toAbsolutePath().resolveSibling("").toRealPath();
      Path data = folder.resolve(location).normalize();
      if (!data.startsWith(folder) || !data.toRealPath().startsWith(folder)) {
        throw malformed(kept + "which is outside the model's folder");
      }
      if (!Files.isRegularFile(data)) {
        throw malformed(kept + "which is not a file");
      }
      long offset = Long.parseLong(entries.getOrDefault("offset", "0"));
      long length = Long.parseLong(entries.getOrDefault("length", Long.toString(needed)));
      if (offset < 0 || length < 0 || length > Integer.MAX_VALUE) {
        throw malformed(kept + "at an impossible offset or length");
      }
      if (length > Files.size(data) - offset) {
        throw malformed(kept + "which is too short: it was cut, or belongs to another model");
      }
      try (FileChannel channel = FileChannel.open(data)) {
        return channel.map(FileChannel.MapMode.READ_ONLY, offset, length);
      }
    } catch (IOException e) {
      throw malformed(kept + "which cannot be read: " + ModelFile.cause(e));
    } catch (InvalidPathException | NumberFormatException e) {
      throw malformed(kept + "with a path, offset or length that is not valid");
    }
  }

  private CpwlException malformed(String predicate) {
    return file.malformed("the tensor " + ModelFile.quote(name) + " " + predicate);
  }
}
