package dev.cpwl.codegen.bytecode;

import dev.cpwl.codegen.ArrayChecks;
import dev.cpwl.codegen.loop.Entry;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Reach;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.model.ir.Signature;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Prints and loads a subclass of {@link LoadedEvaluator} or {@link LoadedJacobian}. Tables are not
 * spelt out in the class file: they arrive as its class data, and go into static final fields,
 * which the JIT treats as it does those of the Java source.
 */
final class ClassFile {
  static final String NAME = "dev/cpwl/codegen/bytecode/Generated";

  private static final String CHECKS = Type.getInternalName(ArrayChecks.class);
  private static final String HANDLES = "java/lang/invoke/MethodHandles";
  private static final int PRIVATE_STATIC = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC;

  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final Map<String, Object> constants = new LinkedHashMap<>();
  private final Signature signature;
  private final String base;

  private ClassFile(Class<?> base, Signature signature) {
    this.base = Type.getInternalName(base);
    this.signature = signature;
  }

  /**
   * An instance of a new hidden class, whose methods are some of a unit's entries.
   *
   * @param base an abstract class of this package, whose constructor takes the signature
   */
  static <T> T load(Class<T> base, Unit unit, List<Unit.Role> roles, Signature signature) {
    ClassFile file = new ClassFile(base, signature);
    file.print(unit, roles);
    Object[] data = file.constants.values().toArray();
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(file.writer.toByteArray(), data, true)
          .lookupClass()
          .asSubclass(base)
          .getDeclaredConstructor(Signature.class)
          .newInstance(signature);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("cannot load the class of " + signature.name(), failure);
    }
  }

  private void print(Unit unit, List<Unit.Role> roles) {
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, NAME, null, base, null);
    Reach reach = Reach.from(roles.stream().map(role -> unit.entry(role).routine()).toList());
    for (Table table : reach.tables()) {
      constants.put(table.name(), Descriptors.contents(table));
    }
    for (Routine routine : reach.routines()) {
      method(
          PRIVATE_STATIC,
          Descriptors.nameOf(routine),
          Descriptors.of(routine),
          code -> new MethodCode(code).print(routine));
    }
    for (Unit.Role role : roles) {
      Entry entry = unit.entry(role);
      switch (role) {
        case EVALUATE -> entry("evaluateInto", entry, this::checkLengths);
        case BATCH -> entry("evaluateBatch", entry, this::checkColumns);
        case SLOPES -> entry("jacobianInto", entry, this::checkSlopes);
        case IN_DOMAIN -> entry("inDomain", entry, this::checkPoint);
        case VALUE ->
            throw new IllegalArgumentException("no interface has a function's parameters");
      }
    }
    method(0, "<init>", "(" + Signature.class.descriptorString() + ")V", this::construct);
    method(Opcodes.ACC_STATIC, "<clinit>", "()V", this::initialize);
    writer.visitEnd();
  }

  private void method(int access, String name, String descriptor, Consumer<MethodVisitor> body) {
    MethodVisitor code = writer.visitMethod(access, name, descriptor, null, null);
    code.visitCode();
    body.accept(code);
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  /** A method of the interface: it checks its arguments, and passes them on with the scratch. */
  private void entry(String name, Entry entry, Consumer<MethodVisitor> checks) {
    Routine routine = entry.routine();
    List<Expr.Local> arguments = entry.arguments();
    method(
        Opcodes.ACC_PUBLIC,
        name,
        Descriptors.of(arguments, routine.result()),
        code -> {
          checks.accept(code);
          for (int i = 0; i < arguments.size(); i++) {
            code.visitVarInsn(Descriptors.opcode(arguments.get(i).type(), Opcodes.ILOAD), i + 1);
          }
          if (!entry.scratch().isEmpty()) {
            pushScratch(code, name + "Scratch", entry);
          }
          code.visitMethodInsn(
              Opcodes.INVOKESTATIC,
              NAME,
              Descriptors.nameOf(routine),
              Descriptors.of(routine),
              false);
          code.visitInsn(Descriptors.opcode(routine.result(), Opcodes.IRETURN));
        });
  }

  private void pushScratch(MethodVisitor code, String field, Entry entry) {
    List<Integer> lengths = entry.scratch();
    constants.put(field, new Scratch(lengths));
    code.visitFieldInsn(Opcodes.GETSTATIC, NAME, field, Scratch.class.descriptorString());
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL, "java/lang/ThreadLocal", "get", "()Ljava/lang/Object;", false);
    code.visitTypeInsn(Opcodes.CHECKCAST, "[[D");
    if (!entry.takesRows()) {
      int rows = entry.arguments().size() + 1;
      code.visitVarInsn(Opcodes.ASTORE, rows);
      for (int row = 0; row < lengths.size(); row++) {
        code.visitVarInsn(Opcodes.ALOAD, rows);
        Operands.push(code, row);
        code.visitInsn(Opcodes.AALOAD);
      }
    }
  }

  private void checkPoint(MethodVisitor code) {
    checkLength(code, "x", 1, signature.inputs());
  }

  private void checkSlopes(MethodVisitor code) {
    checkPoint(code);
    checkLength(code, "slopes", 2, signature.outputs() * signature.inputs());
  }

  private void checkLengths(MethodVisitor code) {
    checkPoint(code);
    checkLength(code, "y", 2, signature.outputs());
  }

  private void checkColumns(MethodVisitor code) {
    checkLengths(code);
    for (int columns = 1; columns <= 2; columns++) {
      code.visitVarInsn(Opcodes.ALOAD, columns);
      code.visitVarInsn(Opcodes.ILOAD, 3);
      code.visitVarInsn(Opcodes.ILOAD, 4);
      code.visitMethodInsn(Opcodes.INVOKESTATIC, CHECKS, "checkRows", "([[DII)V", false);
    }
  }

  private static void checkLength(MethodVisitor code, String name, int slot, int expected) {
    code.visitLdcInsn(name);
    code.visitVarInsn(Opcodes.ALOAD, slot);
    code.visitInsn(Opcodes.ARRAYLENGTH);
    Operands.push(code, expected);
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC, CHECKS, "checkLength", "(Ljava/lang/String;II)V", false);
  }

  private void construct(MethodVisitor code) {
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL,
        base,
        "<init>",
        "(" + Signature.class.descriptorString() + ")V",
        false);
    code.visitInsn(Opcodes.RETURN);
  }

  /** Declares the fields, and fills them from the class data. */
  private void initialize(MethodVisitor code) {
    String lookup = MethodHandles.Lookup.class.descriptorString();
    code.visitMethodInsn(Opcodes.INVOKESTATIC, HANDLES, "lookup", "()" + lookup, false);
    code.visitLdcInsn(ConstantDescs.DEFAULT_NAME);
    code.visitLdcInsn(Type.getType(Object[].class));
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        HANDLES,
        "classData",
        "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;",
        false);
    code.visitTypeInsn(Opcodes.CHECKCAST, "[Ljava/lang/Object;");
    int index = 0;
    for (Map.Entry<String, Object> constant : constants.entrySet()) {
      Class<?> type = constant.getValue().getClass();
      writer.visitField(
          PRIVATE_STATIC | Opcodes.ACC_FINAL,
          constant.getKey(),
          type.descriptorString(),
          null,
          null);
      code.visitInsn(Opcodes.DUP);
      Operands.push(code, index++);
      code.visitInsn(Opcodes.AALOAD);
      code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(type));
      code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, constant.getKey(), type.descriptorString());
    }
    code.visitInsn(Opcodes.RETURN);
  }

  /** Each thread's working arrays. They are bare, so that a thread keeps no class loaded. */
  static final class Scratch extends ThreadLocal<double[][]> {
    private final List<Integer> lengths;

    Scratch(List<Integer> lengths) {
      this.lengths = lengths;
    }

    @Override
    protected double[][] initialValue() {
      return lengths.stream().map(double[]::new).toArray(double[][]::new);
    }
  }
}
