package dev.cpwl.exchange.onnx;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The types of tensor that can be read. Weights are real; shapes, axes and flags are whole. */
enum ElementType {
  FLOAT(Float.BYTES),
  DOUBLE(Double.BYTES),
  FLOAT16(Short.BYTES),
  INT64(Long.BYTES),
  INT32(Integer.BYTES),
  BOOL(1);

  /** ONNX's types in the order of their numbers. */
  private static final List<String> NAMES =
      List.of(
          ("UNDEFINED FLOAT UINT8 INT8 UINT16 INT16 INT32 INT64 STRING BOOL FLOAT16 DOUBLE UINT32"
                  + " UINT64 COMPLEX64 COMPLEX128 BFLOAT16")
              .split(" ", -1));

  private static final int HALF_FRACTION_BITS = 10;
  private static final int HALF_LEAST_EXPONENT = -14;
  static final double HALF_LARGEST = 65_504;

  private final int bytes;

  ElementType(int bytes) {
    this.bytes = bytes;
  }

  static Optional<ElementType> numbered(long number) {
    return Arrays.stream(values()).filter(type -> type.number() == number).findFirst();
  }

  /** The number of any of ONNX's types, or -1. */
  static int numberOf(String name) {
    return NAMES.indexOf(name);
  }

  /** The name of any of ONNX's types, for a message. */
  static String describe(long number) {
    return number < 0 || number >= NAMES.size()
        ? "number " + number
        : NAMES.get((int) number).toLowerCase(Locale.ROOT);
  }

  int number() {
    return numberOf(name());
  }

  int bytes() {
    return bytes;
  }

  boolean isReal() {
    return this == FLOAT || this == DOUBLE || this == FLOAT16;
  }

  /** What a cast to this type makes of a number. */
  double cast(double value) {
    return switch (this) {
      case FLOAT -> (float) value;
      case DOUBLE -> value;
      case FLOAT16 -> nearestHalf(value);
      case INT64 -> (double) (long) value;
      case INT32 -> (int) (long) value;
      case BOOL -> value == 0 ? 0 : 1;
    };
  }

  private static double nearestHalf(double value) {
    int unit = Math.max(Math.getExponent(value), HALF_LEAST_EXPONENT) - HALF_FRACTION_BITS;
    double nearest = Math.scalb(Math.rint(Math.scalb(value, -unit)), unit);
    return Math.abs(nearest) > HALF_LARGEST ? nearest * Double.POSITIVE_INFINITY : nearest;
  }

  /** IEEE 754 binary16: a sign, five bits of exponent biased by 15, and ten of fraction. */
  static double half(int bits) {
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
}
