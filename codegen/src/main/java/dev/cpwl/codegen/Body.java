package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import java.util.Optional;

/**
 * What a public method does after its checks.
 *
 * @param scratch the arrays that the code expects in a variable {@code work}, if it needs any
 */
record Body(CodeBlock code, Optional<Scratch.Kind> scratch) {
  static Body plain(CodeBlock code) {
    return new Body(code, Optional.empty());
  }

  static Body using(Scratch.Kind kind, CodeBlock code) {
    return new Body(code, Optional.of(kind));
  }
}
