package dev.cpwl.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cpwl.codegen.loop.Entry;
import dev.cpwl.codegen.loop.Unit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Modifier;

/**
 * A generated class's working memory: a set of arrays for each entry that needs any. Each thread
 * gets a set when it first needs it, and a caller may bring its own.
 *
 * <p>The threads' sets are bare arrays. A value of one of the class's own types would keep its
 * class loader alive for as long as the thread.
 */
final class Scratch {
  private final Draft draft;
  private final TypeSpec.Builder holder;
  private final Map<Unit.Role, List<Integer>> perThread = new EnumMap<>(Unit.Role.class);

  Scratch(Draft draft) {
    this.draft = draft;
    holder =
        draft
            .marked(TypeSpec.classBuilder(type()))
            .addJavadoc("Working memory to use in place of the thread's, for one call at a time.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("Allocates all that any call needs.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .build());
  }

  ClassName type() {
    return draft.nested("Scratch");
  }

  static String field(Unit.Role role) {
    return role + "_WORK";
  }

  /**
   * Gives each thread an entry's arrays, and says how it gets them. The entries of one role share a
   * set, which is large enough for each.
   */
  CodeBlock ofThread(Unit.Role role, Entry entry) {
    List<Integer> lengths = perThread.computeIfAbsent(role, key -> new ArrayList<>());
    for (int i = 0; i < entry.scratch().size(); i++) {
      if (i == lengths.size()) {
        lengths.add(0);
      }
      lengths.set(i, Math.max(lengths.get(i), entry.scratch().get(i)));
    }
    return CodeBlock.of("$L.get()", field(role));
  }

  /** The same for a caller's {@code scratch}. */
  CodeBlock ofCaller(Unit.Role role, Entry entry) {
    String field = role.name().toLowerCase(Locale.ROOT);
    holder.addField(
        FieldSpec.builder(draft.matrix(), field, Modifier.FINAL)
            .initializer(allocation(entry.scratch()))
            .build());
    return CodeBlock.of("scratch.$L", field);
  }

  private CodeBlock allocation(List<Integer> lengths) {
    if (lengths.stream().distinct().count() == 1) {
      return CodeBlock.of("new $T[$L][$L]", draft.real(), lengths.size(), lengths.get(0));
    }
    CodeBlock rows =
        lengths.stream()
            .map(length -> CodeBlock.of("new $T[$L]", draft.real(), length))
            .collect(CodeBlock.joining(",$W"));
    return CodeBlock.of("new $T {$L}", draft.matrix(), rows);
  }

  void write() {
    TypeName local = ParameterizedTypeName.get(ClassName.get(ThreadLocal.class), draft.matrix());
    perThread.forEach(
        (role, lengths) ->
            draft
                .type()
                .addField(
                    FieldSpec.builder(
                            local, field(role), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                        .initializer(
                            "$T.withInitial($Z() -> $L)", ThreadLocal.class, allocation(lengths))
                        .build()));
    draft.type().addType(holder.build());
  }
}
