package dev.cpwl.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;

/**
 * A generated class's working memory: one set of arrays for a point, and one for a block of rows.
 * Each thread gets a set when it first needs it, and a caller may bring its own.
 *
 * <p>The threads' sets are bare arrays. A value of one of the class's own types would keep its
 * class loader alive for as long as the thread.
 */
final class Scratch {
  /** Which set of arrays. */
  enum Kind {
    POINT,
    BLOCK;

    String field() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Draft draft;
  private final List<Integer> pointRows = new ArrayList<>();
  private final Map<Kind, CodeBlock> allocations = new TreeMap<>();

  Scratch(Draft draft) {
    this.draft = draft;
  }

  ClassName type() {
    return draft.nested("Scratch");
  }

  /** Makes the first rows of a point's arrays at least this long. */
  void needPoint(List<Integer> lengths) {
    for (int row = 0; row < lengths.size(); row++) {
      if (row == pointRows.size()) {
        pointRows.add(0);
      }
      pointRows.set(row, Math.max(pointRows.get(row), lengths.get(row)));
    }
    CodeBlock rows =
        pointRows.stream()
            .map(length -> CodeBlock.of("new $T[$L]", draft.real(), length))
            .collect(CodeBlock.joining(",$W"));
    allocations.put(Kind.POINT, CodeBlock.of("new $T {$L}", draft.matrix(), rows));
  }

  void needBlock(int columns, int rows) {
    allocations.put(Kind.BLOCK, CodeBlock.of("new $T[$L][$L]", draft.real(), columns, rows));
  }

  /** Adds the threads' arrays, and the class through which callers bring their own. */
  void write() {
    TypeSpec.Builder holder =
        TypeSpec.classBuilder(type())
            .addJavadoc("Working memory to use in place of the thread's, for one call at a time.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Allocates all that any call needs.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .build());
    TypeName local = ParameterizedTypeName.get(ClassName.get(ThreadLocal.class), draft.matrix());
    allocations.forEach(
        (kind, allocation) -> {
          holder.addField(
              FieldSpec.builder(draft.matrix(), kind.field(), Modifier.FINAL)
                  .initializer(allocation)
                  .build());
          draft
              .type()
              .addField(
                  FieldSpec.builder(
                          local, kind.name(), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                      .initializer("$T.withInitial($Z() -> $L)", ThreadLocal.class, allocation)
                      .build());
        });
    draft.type().addType(holder.build());
  }
}
