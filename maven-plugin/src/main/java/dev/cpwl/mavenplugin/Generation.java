package dev.cpwl.mavenplugin;

import dev.cpwl.codegen.JavaGenerator;
import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.JavaSource;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.compiler.files.ClassNames;
import dev.cpwl.compiler.files.FileErrors;
import dev.cpwl.compiler.files.OutputFiles;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Brings an output directory up to date with some sources. A source is compiled again unless the
 * recipe, its own bytes, its data files and its classes are all as the ledger has them. Nothing is
 * written or deleted unless every source is accepted.
 */
final class Generation {
  private static final byte[] HEADER = JavaGenerator.HEADER.getBytes(StandardCharsets.US_ASCII);

  private final CpwlCompiler compiler;
  private final String recipe;
  private final Path project;
  private final Path ledgerFile;
  private final Path outputDirectory;
  private final ClassNames names = new ClassNames();
  private final Map<Path, OutputFiles.Content> files = new LinkedHashMap<>();

  /**
   * What a run did.
   *
   * @param warnings for each source that has any, compiled now or earlier
   */
  record Outcome(int compiled, List<Path> removed, Map<Path, List<Message>> warnings) {}

  Generation(
      CpwlCompiler compiler, String recipe, Path project, Path ledgerFile, Path outputDirectory) {
    this.compiler = compiler;
    this.project = project;
    this.ledgerFile = ledgerFile;
    this.outputDirectory = outputDirectory;
    this.recipe = Digests.of(recipe + key(outputDirectory));
  }

  Outcome run(List<Path> sources) throws IOException {
    Ledger before = Ledger.read(ledgerFile);
    SortedMap<String, Ledger.Entry> entries = new TreeMap<>();
    List<Path> stale = new ArrayList<>();
    for (Path source : sources) {
      Ledger.Entry entry = before.entries().get(key(source));
      if (entry != null && recipe.equals(before.recipe()) && isCurrent(entry)) {
        entries.put(key(source), entry);
        entry.outputs().forEach(output -> names.keep(output.qualifiedName(), key(source)));
      } else {
        stale.add(source);
      }
    }
    Refusals.mapAll(stale, source -> Map.entry(key(source), compile(source)))
        .forEach(compiled -> entries.put(compiled.getKey(), compiled.getValue()));
    Ledger after = new Ledger(recipe, entries);
    // Removal comes first: where case is ignored, a renamed class may take the same file.
    List<Path> removed = removeOrphans(before, after);
    if (!after.equals(before)) {
      files.put(ledgerFile, stream -> stream.write(after.toBytes()));
    }
    OutputFiles.write(files);
    Map<Path, List<Message>> warnings = new LinkedHashMap<>();
    entries.forEach((source, entry) -> warnings.put(project.resolve(source), entry.warnings()));
    warnings.values().removeIf(List::isEmpty);
    return new Outcome(stale.size(), removed, warnings);
  }

  private boolean isCurrent(Ledger.Entry entry) {
    return entry.inputs().entrySet().stream()
            .allMatch(input -> has(input.getKey(), input.getValue()))
        && entry.outputs().stream().allMatch(output -> has(output.file(), output.digest()));
  }

  private boolean has(String file, String digest) {
    return Digests.of(project.resolve(file)).equals(digest);
  }

  private Ledger.Entry compile(Path source) {
    SortedMap<String, String> inputs = new TreeMap<>();
    inputs.put(key(source), Digests.of(source));
    CpwlFile parsed = compiler.parse(source);
    parsed.dataFiles().forEach(file -> inputs.put(key(file), Digests.of(file)));
    List<CompiledFunction> functions = parsed.compileAll();
    List<Message> warnings =
        Stream.concat(
                parsed.warnings().stream(),
                functions.stream().flatMap(function -> function.warnings().stream()))
            .map(Message::of)
            .distinct()
            .toList();
    return new Ledger.Entry(inputs, Refusals.mapAll(functions, this::generate), warnings);
  }

  private Ledger.Output generate(CompiledFunction function) {
    JavaSource source = function.javaSource(names);
    Path file = outputDirectory.resolve(source.relativePath());
    if (Files.exists(file) && !isGenerated(file)) {
      Span name = function.synthesis().signature().span();
      throw new CpwlException(
          Diagnostic.error(
                  Code.CLASS_NAME,
                  name,
                  "this would replace " + file + ", which cpwl did not write")
              .withRemedy("rename the function, or move that file"));
    }
    files.put(file, source::print);
    return new Ledger.Output(source.qualifiedName(), key(file), Digests.of(source.text()));
  }

  private static boolean isGenerated(Path file) {
    try (InputStream stream = Files.newInputStream(file)) {
      return Arrays.equals(stream.readNBytes(HEADER.length), HEADER);
    } catch (IOException failure) {
      throw FileErrors.unreadable(file.toString(), failure);
    }
  }

  /**
   * Deletes the classes that no source gives any more, if they are still just as they were written.
   */
  private List<Path> removeOrphans(Ledger before, Ledger after) throws IOException {
    Set<String> kept = after.outputs().map(Ledger.Output::file).collect(Collectors.toSet());
    List<Path> orphans =
        before
            .outputs()
            .filter(output -> !kept.contains(output.file()) && has(output.file(), output.digest()))
            .map(output -> project.resolve(output.file()))
            .toList();
    for (Path orphan : orphans) {
      Files.delete(orphan);
    }
    return orphans;
  }

  /** {@link Path#relativize} would fold {@code ..}, which after a link names another file. */
  private String key(Path file) {
    return file.startsWith(project) && !file.equals(project)
        ? file.subpath(project.getNameCount(), file.getNameCount()).toString()
        : file.toString();
  }
}
