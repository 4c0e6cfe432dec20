package dev.cpwl.cli;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.compiler.text.TypedNumbers;
import dev.cpwl.model.Method;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that say which function to prove and how, and the calls that do so. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CompilerOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--function",
      paramLabel = "NAME",
      description = "The function to use, where a file has several.")
  private @Nullable String function;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Replace the value of a const. May be repeated.")
  private Map<String, String> constants = new LinkedHashMap<>();

  @Option(
      names = "--domain",
      paramLabel = "CONDITION",
      description = "Narrow the domain, as in \"-5 <= x <= 5\".")
  private @Nullable String domain;

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description =
          "optimized (the default): the smallest network found. paper: Algorithm 1 as published, plus repairs.")
  private Method method = Method.OPTIMIZED;

  @Option(
      names = "--max-layers",
      paramLabel = "N",
      description =
          "The most layers, as stats counts them, or none (default: the bound of Theorems 1 and 2).")
  private @Nullable String maxLayers;

  @Option(
      names = "--max-pieces",
      paramLabel = "N",
      description = "The most pieces to list for a function (default: ${DEFAULT-VALUE}).")
  private int maxPieces = CpwlCompiler.DEFAULT_MAX_PIECES;

  @Option(
      names = "--max-neurons",
      paramLabel = "N",
      description = "The largest network to build (default: ${DEFAULT-VALUE}).")
  private int maxNeurons = CpwlCompiler.DEFAULT_MAX_NEURONS;

  @Mixin private TimeLimitOption timeLimit;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many threads to use (default: one per core). Results are the same.")
  private int threads = Runtime.getRuntime().availableProcessors();

  private UnaryOperator<CpwlCompiler> ownFlags = UnaryOperator.identity();

  /** Adds the choices that only some commands have. */
  CompilerOptions with(UnaryOperator<CpwlCompiler> flags) {
    ownFlags = flags;
    return this;
  }

  /** Reads a command's one file, and starts its clock. */
  CpwlFile parse(Path file) {
    return compiler().parse(file);
  }

  /** Reads all of a command's files, and starts its clock. */
  <R> List<R> parseEach(List<Path> files, Function<CpwlFile, R> step) {
    return compiler().parseEach(files, step);
  }

  /** The name that {@code --function} gives. */
  Optional<String> function() {
    return Optional.ofNullable(function);
  }

  CompiledFunction compile(Path file) {
    return compile(parse(file));
  }

  /** The function that {@code --function} names, or the file's only one. */
  CompiledFunction compile(CpwlFile file) {
    return function().map(file::compile).orElseGet(file::compile);
  }

  /** The same whatever the file asserts, so that a failing assertion can be looked into. */
  CompiledFunction inspect(Path file) {
    return compile(parse(file).withoutAssertions());
  }

  /**
   * Takes a step with the function that {@code --function} names, or with all. A file must have at
   * least one, unless it is there for its assertions or to be imported.
   */
  <R> List<R> compileEach(CpwlFile file, Function<CompiledFunction, R> step) {
    if (function != null || file.offersNothing()) {
      return List.of(step.apply(compile(file)));
    }
    file.proveAssertions();
    return Refusals.mapAll(file.functionNames(), name -> step.apply(file.compile(name)));
  }

  private CpwlCompiler compiler() {
    try {
      CpwlCompiler compiler =
          command()
              .compiler()
              .withMethod(method)
              .withMaxPieces(maxPieces)
              .withMaxNeurons(maxNeurons)
              .withThreads(threads);
      for (Map.Entry<String, String> constant : constants.entrySet()) {
        compiler = compiler.withConstant(constant.getKey(), constant.getValue());
      }
      if (domain != null) {
        compiler = compiler.withDomain(domain);
      }
      if (maxLayers != null) {
        compiler = compiler.withMaxLayers(TypedNumbers.layers(maxLayers));
      }
      return timeLimit.start(ownFlags.apply(compiler));
    } catch (IllegalArgumentException mistake) {
      throw command().usage(String.valueOf(mistake.getMessage()));
    }
  }

  private Subcommand command() {
    return (Subcommand) spec.userObject();
  }
}
