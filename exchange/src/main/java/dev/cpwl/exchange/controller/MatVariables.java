package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Source;

/**
 * The variables of a .mat file of MATLAB's versions 5 to 7.
 *
 * @param whole whether all of them could be read
 */
record MatVariables(List<MatValue> list, boolean whole) {
  private static final int HEADER_BYTES = 128;

  /** A value starts with its type and its length. */
  private static final int TAG_BYTES = 8;

  private static final String SAVE = "save it again with save('law.mat', 'NAME', '-v7')";

  /** On the heap, since the library frees other buffers through {@code sun.misc.Unsafe}. */
  private static final BufferAllocator HEAP =
      new BufferAllocator() {
        @Override
        public ByteBuffer allocate(int bytes) {
          if (bytes > MatBytes.MAX_INFLATED) {
            throw new IllegalArgumentException("a damaged length");
          }
          return ByteBuffer.allocate(bytes);
        }

        @Override
        public void release(ByteBuffer buffer) {}
      };

  /**
   * Passes over nested text that the library cannot read. Programs disagree on the length of a text
   * that is empty or not ASCII.
   */
  private static final class Reader extends Mat5Reader {
    private final MatBytes bytes;

    Reader(MatBytes bytes) {
      super(bytes);
      this.bytes = bytes;
    }

    @Override
    protected Mat5Reader createChildReader(Source inflated) {
      return new Reader((MatBytes) inflated);
    }

    @Override
    protected Array readNestedArray() throws IOException {
      long start = bytes.getPosition();
      try {
        return super.readNestedArray();
      } catch (IllegalArgumentException unreadable) {
        bytes.seek(start + Integer.BYTES);
        int length = bytes.readInt();
        // The array's class is the lowest byte of its flags, which follow their own tag.
        bytes.skip(TAG_BYTES);
        if ((byte) bytes.readInt() != MatlabType.Character.id()) {
          throw unreadable;
        }
        bytes.skip(length - TAG_BYTES - Integer.BYTES);
        return Mat5.newString("");
      }
    }
  }

  /** Opens such a file, and says what any other is. */
  static MatVariables read(ModelFile file, byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, 32), StandardCharsets.ISO_8859_1);
    if (start.startsWith("MATLAB 7.3")) {
      throw file.malformed("the file is in MATLAB's format 7.3, which is HDF5", SAVE);
    }
    if (start.startsWith("# Created by Octave") || start.startsWith("Octave-1")) {
      throw file.malformed("the file is in Octave's own format", SAVE);
    }
    if (!start.startsWith("MATLAB 5.0") && !"MATLAB 5.0".startsWith(start)) {
      throw file.malformed("the file is not a .mat file of MATLAB's versions 5 to 7", SAVE);
    }
    List<MatValue> variables = new ArrayList<>();
    boolean whole = true;
    int inflated = 0;
    for (byte[] alone : split(file, bytes)) {
      MatBytes source = new MatBytes(alone, inflated);
      try {
        new Reader(source)
            .setBufferAllocator(HEAP)
            .disableSubsystemProcessing()
            .readMat()
            .getEntries()
            .forEach(entry -> variables.add(new MatValue(file, entry.getName(), entry.getValue())));
      } catch (IOException e) {
        if (e.getCause() instanceof MatBytes.TooLarge) {
          throw new CpwlException(
              file.error(Code.INPUT_LIMIT, "the file's variables are over the limit of 200 MB")
                  .withRemedy("save the controller alone: save('law.mat', 'NAME', '-v7')"));
        }
        whole = false;
      } catch (OutOfMemoryError | StackOverflowError e) {
        // The library makes room for as many cells as a damaged size asks for, and recurses into
        // them.
        throw damaged(file, false);
      }
      inflated = source.inflated();
    }
    // The one variable without a name holds the content of opaque objects.
    variables.removeIf(variable -> variable.place().isEmpty());
    return new MatVariables(List.copyOf(variables), whole);
  }

  /** A file for each variable, so that one which cannot be read does not spoil the others. */
  private static List<byte[]> split(ModelFile file, byte[] bytes) {
    if (bytes.length < HEADER_BYTES) {
      throw damaged(file, true);
    }
    ByteBuffer tags =
        ByteBuffer.wrap(bytes)
            .order(bytes[HEADER_BYTES - 1] == 'M' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    List<byte[]> files = new ArrayList<>();
    for (int at = HEADER_BYTES; at < bytes.length; ) {
      int left = bytes.length - at - TAG_BYTES;
      int length = left < 0 ? -1 : tags.getInt(at + Integer.BYTES);
      if (length < 0 || length > left) {
        throw damaged(file, true);
      }
      if (length == 0) {
        throw damaged(file, false);
      }
      files.add(
          ByteBuffer.allocate(HEADER_BYTES + TAG_BYTES + length)
              .put(bytes, 0, HEADER_BYTES)
              .put(bytes, at, TAG_BYTES + length)
              .array());
      at += TAG_BYTES + length;
    }
    return files;
  }

  static CpwlException damaged(ModelFile file, boolean cut) {
    return file.malformed(
        cut
            ? "the .mat file ends too early: it was cut short"
            : "the .mat file is damaged, or holds a value that cannot be read",
        "copy the whole file, or save the controller alone: save('law.mat', 'NAME', '-v7')");
  }
}
