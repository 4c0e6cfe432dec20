package dev.cpwl.codegen.java;

import com.palantir.javapoet.NameAllocator;
import dev.cpwl.codegen.Literals;
import dev.cpwl.codegen.jvm.JvmKernels;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.model.ir.Signature;
import java.util.List;
import java.util.stream.Stream;

/** The names of the constant and the methods of each named output, which depend on no option. */
record OutputNames(List<String> constants, List<String> methods) {
  private static final List<String> CONSTANTS = List.of("INPUTS", "OUTPUTS", "EVALUATOR");
  private static final List<String> METHODS =
      List.of("evaluate", "evaluateInto", "evaluateBatch", "inDomain", "jacobianInto", "yield");

  OutputNames {
    constants = List.copyOf(constants);
    methods = List.copyOf(methods);
  }

  static OutputNames of(Signature signature) {
    List<String> names = JvmKernels.namedOutputs(signature);
    NameAllocator constants = new NameAllocator();
    CONSTANTS.forEach(constants::newName);
    Stream.of(Unit.Role.values()).map(Scratch::field).forEach(constants::newName);
    // A field would hide the class where the class calls itself by name.
    constants.newName(Names.ofClass(signature));
    NameAllocator methods = new NameAllocator();
    METHODS.forEach(methods::newName);
    return new OutputNames(
        names.stream().map(Literals::capitals).map(constants::newName).toList(),
        names.stream().map(Literals::ascii).map(methods::newName).toList());
  }
}
