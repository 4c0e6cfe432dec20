package dev.cpwl.exchange.controller;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.InflaterInputStream;
import us.hebi.matlab.mat.types.Source;

/**
 * Bytes in memory as a source for the MAT file library. The library's own sources read through
 * {@code sun.misc.Unsafe}, which newer JDKs warn of, and inflate without limit.
 */
final class MatBytes implements Source {
  /** The most bytes that a file's variables may inflate to. */
  static final int MAX_INFLATED = 200_000_000;

  private final ByteBuffer bytes;
  private int inflated;

  /** The variables inflate to more than {@link #MAX_INFLATED}. */
  static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;
  }

  /** Takes the number of bytes that the file's earlier variables have inflated to. */
  MatBytes(byte[] bytes, int inflated) {
    this.bytes = ByteBuffer.wrap(bytes);
    this.inflated = inflated;
  }

  int inflated() {
    return inflated;
  }

  /** Takes the next bytes. If too few are left, it throws and takes none. */
  private ByteBuffer take(long count) throws EOFException {
    if (count < 0 || count > bytes.remaining()) {
      throw new EOFException();
    }
    ByteBuffer taken = bytes.slice(bytes.position(), (int) count).order(bytes.order());
    bytes.position(bytes.position() + (int) count);
    return taken;
  }

  /** Goes back to an earlier position. */
  void seek(long position) {
    bytes.position((int) position);
  }

  @Override
  public Source readInflated(int count, int bufferSize) throws IOException {
    int start = bytes.position();
    skip(count);
    try (InputStream stream =
        new InflaterInputStream(new ByteArrayInputStream(bytes.array(), start, count))) {
      byte[] variable = stream.readNBytes(MAX_INFLATED - inflated + 1);
      inflated += variable.length;
      if (inflated > MAX_INFLATED) {
        throw new TooLarge();
      }
      return new MatBytes(variable, inflated).order(order());
    }
  }

  @Override
  public Source order(ByteOrder order) {
    bytes.order(order);
    return this;
  }

  @Override
  public ByteOrder order() {
    return bytes.order();
  }

  @Override
  public long getPosition() {
    return bytes.position();
  }

  @Override
  public byte readByte() throws IOException {
    return take(1).get();
  }

  @Override
  public short readShort() throws IOException {
    return take(Short.BYTES).getShort();
  }

  @Override
  public int readInt() throws IOException {
    return take(Integer.BYTES).getInt();
  }

  @Override
  public long readLong() throws IOException {
    return take(Long.BYTES).getLong();
  }

  @Override
  public float readFloat() throws IOException {
    return take(Float.BYTES).getFloat();
  }

  @Override
  public double readDouble() throws IOException {
    return take(Double.BYTES).getDouble();
  }

  @Override
  public void readBytes(byte[] into, int offset, int count) throws IOException {
    take(count).get(into, offset, count);
  }

  @Override
  public void readShorts(short[] into, int offset, int count) throws IOException {
    take((long) count * Short.BYTES).asShortBuffer().get(into, offset, count);
  }

  @Override
  public void readInts(int[] into, int offset, int count) throws IOException {
    take((long) count * Integer.BYTES).asIntBuffer().get(into, offset, count);
  }

  @Override
  public void readLongs(long[] into, int offset, int count) throws IOException {
    take((long) count * Long.BYTES).asLongBuffer().get(into, offset, count);
  }

  @Override
  public void readFloats(float[] into, int offset, int count) throws IOException {
    take((long) count * Float.BYTES).asFloatBuffer().get(into, offset, count);
  }

  @Override
  public void readDoubles(double[] into, int offset, int count) throws IOException {
    take((long) count * Double.BYTES).asDoubleBuffer().get(into, offset, count);
  }

  @Override
  public void readByteBuffer(ByteBuffer into) throws IOException {
    into.put(take(into.remaining()));
  }

  @Override
  public void skip(long count) throws IOException {
    take(count);
  }

  @Override
  public boolean isMutatedByChildren() {
    return false;
  }

  @Override
  public void close() {}
}
