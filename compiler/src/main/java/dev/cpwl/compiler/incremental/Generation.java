package dev.cpwl.compiler.incremental;

import dev.cpwl.codegen.java.JavaGenerator;
import dev.cpwl.codegen.java.JavaLangImports;
import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.CpwlFile;
import dev.cpwl.compiler.GeneratedCode;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.compiler.files.FileErrors;
import dev.cpwl.compiler.files.FileNames;
import dev.cpwl.compiler.files.OutputFiles;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Signature;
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
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Brings an output directory up to date with some sources. A source is compiled again unless the
 * recipe, its own bytes, its imports, its data files and its classes are all as the ledger has
 * them. Nothing is written or deleted unless every source is accepted.
 */
public final class Generation {
  private static final byte[] HEADER = JavaGenerator.HEADER.getBytes(StandardCharsets.US_ASCII);

  private final CpwlCompiler compiler;
  private final String recipe;
  private final Ledger before;
  private final Path project;
  private final Path ledgerFile;
  private final Path outputDirectory;
  private final FileNames names = new FileNames();
  private final Map<Path, String> texts = new LinkedHashMap<>();

  /**
   * What a run did.
   *
   * @param warnings for each source that has any, compiled now or earlier
   */
  public record Outcome(int compiled, List<Path> removed, Map<Path, List<BuildMessage>> warnings) {}

  /**
   * Prepares one run.
   *
   * @throws IllegalArgumentException if a parameter is wrong
   */
  public Generation(Parameters parameters, Path project, Path ledgerFile, Path outputDirectory) {
    this.compiler = parameters.compiler();
    this.project = project;
    this.ledgerFile = ledgerFile;
    this.outputDirectory = outputDirectory;
    this.recipe = Digests.of(Digests.ofCompiler() + parameters.decisive() + key(outputDirectory));
    this.before = Ledger.read(ledgerFile);
  }

  /**
   * The digest of every file that the sources read, by its place in the project. It changes
   * nothing, and proves nothing. A source that is refused reads no file here, and fails {@link
   * #run}.
   */
  public SortedMap<String, String> inputs(List<Path> sources) {
    SortedMap<String, String> inputs = new TreeMap<>();
    for (Path source : sources) {
      try {
        inputs.putAll(
            unchanged(source)
                .map(Ledger.Entry::inputs)
                .orElseGet(() -> digests(compiler.parseAmongOthers(source))));
      } catch (CpwlException refusal) {
        inputs.put(key(source), "refused");
      }
    }
    return inputs;
  }

  /**
   * Compiles what has changed, and removes what no source gives any more.
   *
   * @param shared the constants that may be declared elsewhere in the build, and not in the sources
   * @throws CpwlException with the errors of all sources
   * @throws ProofRejectedException if the checker rejects a result
   */
  public Outcome run(List<Path> sources, List<SharedConstants> shared) throws IOException {
    SortedMap<String, Ledger.Entry> entries = new TreeMap<>();
    List<Path> stale = new ArrayList<>();
    for (Path source : sources) {
      Optional<Ledger.Entry> entry = unchanged(source).filter(this::isIntact);
      if (entry.isPresent()) {
        entries.put(key(source), entry.get());
        entry.get().outputs().forEach(output -> names.keep(output.name(), key(source)));
      } else {
        stale.add(source);
      }
    }
    if (!sources.isEmpty()) {
      Set<String> declared =
          Stream.concat(
                  entries.values().stream().flatMap(entry -> entry.constants().stream()),
                  shared.stream().flatMap(SharedConstants::declared))
              .collect(Collectors.toSet());
      compiler
          .parseEach(stale, declared, file -> Map.entry(key(Path.of(file.name())), compile(file)))
          .forEach(compiled -> entries.put(compiled.getKey(), compiled.getValue()));
    }
    settleImports(entries);
    Ledger after = new Ledger(recipe, entries);
    // Removal comes first: where case is ignored, a renamed class may take the same file.
    List<Path> removed = removeOrphans(after);
    if (!after.equals(before)) {
      texts.put(ledgerFile, after.toJson());
    }
    Map<Path, OutputFiles.Content> files = new LinkedHashMap<>();
    texts.forEach((file, text) -> files.put(file, OutputFiles.Content.of(text)));
    OutputFiles.write(files);
    Map<Path, List<BuildMessage>> warnings = new LinkedHashMap<>();
    entries.forEach((source, entry) -> warnings.put(project.resolve(source), entry.warnings()));
    warnings.values().removeIf(List::isEmpty);
    return new Outcome(stale.size(), removed, warnings);
  }

  /** The ledger's entry, if the recipe and all that the source read are as they were. */
  private Optional<Ledger.Entry> unchanged(Path source) {
    return Optional.ofNullable(before.entries().get(key(source)))
        .filter(entry -> recipe.equals(before.recipe()))
        .filter(
            entry ->
                entry.inputs().entrySet().stream()
                    .allMatch(input -> has(input.getKey(), input.getValue())));
  }

  private boolean isIntact(Ledger.Entry entry) {
    return entry.outputs().stream().allMatch(output -> has(output.file(), output.digest()));
  }

  private boolean has(String file, String digest) {
    return Digests.of(project.resolve(file)).equals(digest);
  }

  private SortedMap<String, String> digests(CpwlFile source) {
    SortedMap<String, String> inputs = new TreeMap<>();
    Stream.concat(Stream.of(Path.of(source.name())), source.dataFiles().stream())
        .forEach(file -> inputs.put(key(file), Digests.of(file)));
    return inputs;
  }

  private Ledger.Entry compile(CpwlFile source) {
    SortedMap<String, String> inputs = digests(source);
    source.proveAssertions();
    List<Diagnostic> warnings = new ArrayList<>(source.warnings());
    List<Ledger.Output> outputs =
        Refusals.mapAll(source.functionNames(), name -> generate(source.compile(name), warnings))
            .stream()
            .flatMap(List::stream)
            .toList();
    return new Ledger.Entry(
        inputs,
        source.replacedConstants(),
        outputs,
        warnings.stream().map(BuildMessage::of).distinct().toList());
  }

  private List<Ledger.Output> generate(CompiledFunction function, List<Diagnostic> warnings) {
    GeneratedCode code = function.code();
    warnings.addAll(function.warnings());
    warnings.addAll(code.warnings());
    Signature signature = function.synthesis().signature();
    names.claim(code.files().keySet(), signature);
    return code.files().entrySet().stream()
        .map(file -> stage(file.getKey(), file.getValue(), signature))
        .toList();
  }

  private Ledger.Output stage(String name, String text, Signature signature) {
    Path file = outputDirectory.resolve(name);
    if (Files.exists(file) && !isGenerated(file)) {
      throw new CpwlException(
          Diagnostic.error(
                  Code.CLASS_NAME,
                  signature.span(),
                  "this would replace " + file + ", which cpwl did not write")
              .withRemedy("rename the function, or move that file"));
    }
    return stage(name, text);
  }

  private Ledger.Output stage(String name, String text) {
    Path file = outputDirectory.resolve(name);
    texts.put(file, text);
    return new Ledger.Output(name, key(file), Digests.of(text));
  }

  /**
   * When a class such as {@code Math} comes or goes, even those of unchanged sources beside it
   * change.
   */
  private void settleImports(SortedMap<String, Ledger.Entry> entries) throws IOException {
    Set<String> all =
        new Ledger(recipe, entries).outputs().map(Ledger.Output::name).collect(Collectors.toSet());
    if (Stream.concat(all.stream(), before.outputs().map(Ledger.Output::name))
        .noneMatch(JavaLangImports::hidesOne)) {
      return;
    }
    for (Map.Entry<String, Ledger.Entry> source : entries.entrySet()) {
      List<Ledger.Output> outputs = new ArrayList<>();
      for (Ledger.Output output : source.getValue().outputs()) {
        Path file = outputDirectory.resolve(output.name());
        String text =
            JavaLangImports.remove(
                texts.containsKey(file) ? texts.get(file) : Files.readString(file));
        outputs.add(stage(output.name(), JavaLangImports.add(output.name(), text, all::contains)));
      }
      source.setValue(source.getValue().with(outputs));
    }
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
  private List<Path> removeOrphans(Ledger after) throws IOException {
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
