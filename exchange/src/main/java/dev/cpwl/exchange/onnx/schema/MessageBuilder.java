package dev.cpwl.exchange.onnx.schema;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** A protobuf message whose fields are written in the order given, without a copy of any tensor. */
public final class MessageBuilder {
  private final List<Part> parts = new ArrayList<>();
  private int length;

  /** Writes some bytes of a message. */
  public interface Part {
    void write(CodedOutputStream out) throws IOException;
  }

  public MessageBuilder add(Field field, long value) {
    return add(
        CodedOutputStream.computeInt64Size(field.number, value),
        out -> out.writeInt64(field.number, value));
  }

  public MessageBuilder add(Field field, String text) {
    return add(
        CodedOutputStream.computeStringSize(field.number, text),
        out -> out.writeString(field.number, text));
  }

  public MessageBuilder addFloat(Field field, float value) {
    return add(
        CodedOutputStream.computeFloatSize(field.number, value),
        out -> out.writeFloat(field.number, value));
  }

  /** A run of so many bytes, which are made only as the message is written. */
  public MessageBuilder add(Field field, int size, Part bytes) {
    return add(
        Math.addExact(CodedOutputStream.computeUInt32Size(field.number, size), size),
        out -> {
          out.writeTag(field.number, WireFormat.WIRETYPE_LENGTH_DELIMITED);
          out.writeUInt32NoTag(size);
          bytes.write(out);
        });
  }

  /** Takes the message over. */
  public MessageBuilder add(Field field, MessageBuilder message) {
    return add(field, message.length, message::write);
  }

  private MessageBuilder add(int size, Part part) {
    parts.add(part);
    length = Math.addExact(length, size);
    return this;
  }

  public void writeTo(OutputStream stream) throws IOException {
    CodedOutputStream out = CodedOutputStream.newInstance(stream);
    write(out);
    out.flush();
  }

  private void write(CodedOutputStream out) throws IOException {
    for (Part part : parts) {
      part.write(out);
    }
  }
}
