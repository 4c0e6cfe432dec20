package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.ModelFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The places of a kernel that slides over the axes after the batch and the channels. */
final class Windows {
  /** In a window, a place in the padding. */
  static final int PADDING = -1;

  /** In a window, a place past the padding, which only rounding the count up can give. */
  static final int BEYOND = -2;

  private final OnnxNode node;
  private final TensorShape input;
  private final TensorShape image;
  private final TensorShape kernel;
  private final List<Axis> axes = new ArrayList<>();

  private record Axis(
      long length, long stride, long dilation, long before, long after, long count) {}

  Windows(OnnxNode node, TensorShape input, TensorShape kernel) {
    if (input.rank() < 3 || kernel.rank() != input.rank() - 2 || kernel.size() == 0) {
      throw node.malformed("cannot slide a kernel of shape " + kernel + " over one of " + input);
    }
    this.node = node;
    this.input = input;
    this.image = input.part(2, input.rank());
    this.kernel = kernel;
    int rank = kernel.rank();
    List<Long> strides = list("strides", rank, 1);
    List<Long> dilations = list("dilations", rank, 1);
    List<Long> pads = list("pads", 2 * rank, 0);
    for (int i = 0; i < rank; i++) {
      axes.add(axis(i, strides.get(i), dilations.get(i), pads.get(i), pads.get(rank + i)));
    }
  }

  /** The result's shape, with so many channels. */
  TensorShape result(int channels) {
    return node.shape(
        Stream.concat(
                Stream.of((long) input.get(0), (long) channels), axes.stream().map(Axis::count))
            .toList());
  }

  /** The number of elements in one channel of the input. */
  int channelSize() {
    return image.size();
  }

  /**
   * For each element of the kernel, the element of a channel that lies under it, or {@link
   * #PADDING} or {@link #BEYOND}.
   *
   * @param place that of an element of the result
   */
  int[] at(int[] place) {
    node.script().allowance().visit(kernel.size());
    return IntStream.range(0, kernel.size()).map(tap -> under(place, kernel.place(tap))).toArray();
  }

  private int under(int[] place, int[] tap) {
    int[] indices = new int[tap.length];
    boolean padding = false;
    for (int i = 0; i < tap.length; i++) {
      Axis axis = axes.get(i);
      long index = place[i + 2] * axis.stride - axis.before + tap[i] * axis.dilation;
      if (index >= axis.length + axis.after) {
        return BEYOND;
      }
      padding |= index < 0 || index >= axis.length;
      indices[i] = (int) index;
    }
    return padding ? PADDING : image.element(i -> indices[i]);
  }

  private Axis axis(int i, long stride, long dilation, long before, long after) {
    long length = image.get(i);
    long span = (kernel.get(i) - 1) * dilation + 1;
    String mode = node.text("auto_pad", "NOTSET");
    if (mode.equals("SAME_UPPER") || mode.equals("SAME_LOWER")) {
      return same(length, stride, dilation, span, mode.equals("SAME_LOWER"));
    }
    if (!mode.equals("NOTSET")
        && !mode.isEmpty()
        && !(mode.equals("VALID") && before + after == 0)) {
      throw node.malformed("cannot have the auto_pad " + ModelFile.quote(mode));
    }
    long room = before + length + after - span;
    long count = Math.floorDiv(room, stride) + 1;
    // Rounding up adds a last, partial window, unless that would start in the padding.
    if (node.flag("ceil_mode") && room % stride != 0 && count * stride < before + length) {
      count++;
    }
    return new Axis(length, stride, dilation, before, after, count);
  }

  /**
   * Pads an axis so that there is a window for each stride that starts in it.
   *
   * <p>Where the stride exceeds the kernel, the windows may need less than the whole axis. The
   * specification's total padding is then negative, and tools differ on where the first window
   * starts. This follows ONNX Runtime, which halves the total towards 0, after adding 1 in a Conv.
   */
  private Axis same(long length, long stride, long dilation, long span, boolean lower) {
    boolean pooling = !node.info().type().equals("Conv");
    if (pooling && dilation > 1 && span > 1) {
      throw node.unsupported(
          "has dilations with auto_pad, where ONNX Runtime departs from the specification; give it explicit pads");
    }
    long count = (length + stride - 1) / stride;
    long total = (count - 1) * stride + span - length;
    long before = (total + (total < 0 && !pooling ? 1 : 0) + (lower ? 1 : 0)) / 2;
    return new Axis(length, stride, dilation, before, total - before, count);
  }

  private List<Long> list(String name, int length, long least) {
    List<Long> list = node.integers(name).orElse(Collections.nCopies(length, least));
    if (list.size() != length || list.stream().anyMatch(n -> n < least || n > Integer.MAX_VALUE)) {
      throw node.malformed("must have " + length + " " + name + ", each at least " + least);
    }
    return list;
  }
}
