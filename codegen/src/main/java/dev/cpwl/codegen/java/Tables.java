package dev.cpwl.codegen.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cpwl.codegen.Literals;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.model.ir.Precision;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * The nested class that holds a generated class's arrays. A short array is written out. javac fits
 * only some thousands of numbers in a class, so a longer one is packed in string constants.
 */
final class Tables {
  private static final int MAX_WRITTEN = 256;

  /** Base64 makes 64,000 characters of these, and a string constant holds 65,535. */
  private static final int CHUNK_BYTES = 48_000;

  private final ClassName name;
  private final Map<String, FieldSpec> fields = new LinkedHashMap<>();
  private final Map<String, MethodSpec> decoders = new TreeMap<>();

  Tables(ClassName name) {
    this.name = name;
  }

  ClassName name() {
    return name;
  }

  void add(Table table, Precision precision) {
    if (table instanceof Table.Ints ints) {
      add(ints);
    } else if (table instanceof Table.Reals reals) {
      add(table.name(), table.doc(), typeOf(precision), array(reals.values(), precision));
    } else {
      add(table.name(), table.doc(), ((Table.Rows) table).rows(), precision);
    }
  }

  private void add(Table.Ints table) {
    int[] values = table.values();
    ByteBuffer bytes = ByteBuffer.allocate(table.width() * values.length);
    for (int value : values) {
      for (int rest = table.width() - 1; rest >= 0; rest--) {
        bytes.put((byte) (value >> (Byte.SIZE * rest)));
      }
    }
    TypeName type =
        switch (table.width()) {
          case Byte.BYTES -> TypeName.BYTE;
          case Short.BYTES -> TypeName.SHORT;
          default -> TypeName.INT;
        };
    add(table.name(), table.doc(), type, array(type, values.length, i -> "" + values[i], bytes));
  }

  private void add(String field, String doc, List<double[]> rows, Precision precision) {
    TypeName element = typeOf(precision);
    int[] lengths = rows.stream().mapToInt(row -> row.length).toArray();
    Table.Ints sizes =
        new Table.Ints(field + "_LENGTHS", "The length of each of " + field + ".", lengths);
    add(sizes);
    double[] flat = rows.stream().flatMapToDouble(Arrays::stream).toArray();
    CodeBlock cut = CodeBlock.of("cut($L, $L)", sizes.name(), array(flat, precision));
    add(field, doc, ArrayTypeName.of(element), cut);
    decoders.put(
        "cut",
        decoder("cut", ArrayTypeName.of(element))
            .addParameter(Objects.requireNonNull(fields.get(sizes.name())).type(), "lengths")
            .addParameter(ArrayTypeName.of(element), "flat")
            .addStatement("$1T[][] rows = new $1T[lengths.length][]", element)
            .beginControlFlow("for (int i = 0, at = 0; i < rows.length; at += lengths[i++])")
            .addStatement("rows[i] = $T.copyOfRange(flat, at, at + lengths[i])", Arrays.class)
            .endControlFlow()
            .addStatement("return rows")
            .build());
  }

  private void add(String field, String doc, TypeName element, CodeBlock value) {
    fields.put(
        field,
        FieldSpec.builder(ArrayTypeName.of(element), field, Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("$L\n", doc)
            .initializer(value)
            .build());
  }

  private static TypeName typeOf(Precision precision) {
    return precision == Precision.DOUBLE ? TypeName.DOUBLE : TypeName.FLOAT;
  }

  private CodeBlock array(double[] values, Precision precision) {
    boolean wide = precision == Precision.DOUBLE;
    ByteBuffer bytes = ByteBuffer.allocate((wide ? Double.BYTES : Float.BYTES) * values.length);
    if (wide) {
      bytes.asDoubleBuffer().put(values);
    } else {
      Arrays.stream(values).forEach(value -> bytes.putFloat((float) value));
    }
    return array(typeOf(precision), values.length, i -> Literals.of(values[i], precision), bytes);
  }

  private CodeBlock array(
      TypeName element, int length, IntFunction<String> literals, ByteBuffer bytes) {
    if (length <= MAX_WRITTEN) {
      CodeBlock numbers =
          IntStream.range(0, length)
              .mapToObj(i -> CodeBlock.of("$L", literals.apply(i)))
              .collect(CodeBlock.joining(",$W"));
      return CodeBlock.of("new $T[] {$L}", element, numbers);
    }
    CodeBlock.Builder call = CodeBlock.builder().add("$L($L$>$>", unpacker(element), length);
    for (int from = 0; from < bytes.capacity(); from += CHUNK_BYTES) {
      int to = Math.min(from + CHUNK_BYTES, bytes.capacity());
      byte[] chunk = new byte[to - from];
      bytes.get(from, chunk);
      call.add(",\n\"$L\"", Base64.getEncoder().encodeToString(chunk));
    }
    return call.add(")$<$<").build();
  }

  private String unpacker(TypeName element) {
    String method = element + "s";
    String view = Character.toUpperCase(method.charAt(0)) + element.toString().substring(1);
    decoders.put(
        method,
        decoder(method, element)
            .addParameter(int.class, "length")
            .addParameter(String[].class, "chunks")
            .varargs()
            .addStatement("$1T[] values = new $1T[length]", element)
            .addStatement("$1T rest = $1T.wrap(values)", ClassName.get("java.nio", view + "Buffer"))
            .beginControlFlow("for ($T chunk : chunks)", String.class)
            .addStatement(
                "rest.put($T.wrap($T.getDecoder().decode(chunk))$L)",
                ByteBuffer.class,
                Base64.class,
                element.equals(TypeName.BYTE) ? "" : ".as" + view + "Buffer()")
            .endControlFlow()
            .addStatement("return values")
            .build());
    return method;
  }

  private static MethodSpec.Builder decoder(String method, TypeName element) {
    return MethodSpec.methodBuilder(method)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(ArrayTypeName.of(element));
  }

  Optional<TypeSpec.Builder> build() {
    return fields.isEmpty()
        ? Optional.empty()
        : Optional.of(
            TypeSpec.classBuilder(name)
                .addJavadoc("The class's data.\n")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addFields(fields.values())
                .addMethods(decoders.values()));
  }
}
