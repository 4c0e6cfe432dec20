package dev.cpwl.tests.differential;

import dev.cpwl.tests.outside.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A machine that examples/firmware supports, with the commands that build a C program for it and
 * run that. The compilers keep their default dialect, in which they fuse multiply-adds.
 */
enum Board {
  HOST(
      "host",
      "gcc -O1 -std=c99 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all",
      "env"),
  GCC_NATIVE("host", "gcc -O3 -march=native -flto=auto", "env"),
  GCC_NATIVE_AS_CPP("host", "g++ -O2 -march=native -Wno-vla -x c++ -std=c++20", "env"),
  CLANG_NATIVE("host", "clang -O2 -march=native", "env"),
  CORTEX_M4(
      "cortex-m4",
      "arm-none-eabi-gcc -O2 -mcpu=cortex-m4 -mfloat-abi=hard -ffreestanding -nostdlib",
      "qemu-system-arm -M mps2-an386 -display none -semihosting -kernel"),
  ATMEGA328(
      "atmega328", "avr-gcc -Os -std=c99 -mmcu=atmega328p", "simavr -m atmega328p -f 16000000"),
  ATMEGA2560(
      "atmega328", "avr-gcc -Os -std=c99 -mmcu=atmega2560", "simavr -m atmega2560 -f 16000000");

  static final List<String> STRICT = List.of("-Wall", "-Wextra", "-pedantic", "-Werror");

  private static final Path FOLDER = Shell.CHECKOUT.resolve("examples/firmware/boards");

  private final String file;
  private final List<String> compiler;
  private final List<String> runner;

  Board(String file, String compiler, String runner) {
    this.file = file;
    this.compiler = List.of(compiler.split(" "));
    this.runner = List.of(runner.split(" "));
  }

  /** Its name in the example's files and Makefile. */
  String file() {
    return file;
  }

  /** Skips a test unless this board's compiler and emulator are there. */
  void assumeInstalled() {
    Shell.assumeInstalled(compiler.get(0));
    Shell.assumeInstalled(runner.get(0));
  }

  /** Runs this board's compiler in a folder. */
  Shell.Result compile(Path folder, String... arguments) {
    Shell.assumeInstalled(compiler.get(0));
    return run(folder, compiler, STRICT, List.of(arguments));
  }

  /** What a program prints, which is built with some further files or flags before its source. */
  String output(Path source, String... more) {
    assumeInstalled();
    Path folder = source.getParent();
    String script = this == CORTEX_M4 ? "-T" + FOLDER.resolve(file + ".ld") : "-pipe";
    String support = FOLDER.resolve(file + ".c").toString();
    List<String> files =
        List.of("-I" + FOLDER, script, source.toString(), support, "-o", "program");
    run(folder, compiler, STRICT, List.of(more), files).succeeded();
    Shell.Result result = run(folder, runner, List.of("./program"));
    return result.succeeded() + result.err();
  }

  @SafeVarargs
  private static Shell.Result run(Path folder, List<String>... words) {
    return Shell.in(folder).run(Stream.of(words).flatMap(List::stream).toArray(String[]::new));
  }
}
