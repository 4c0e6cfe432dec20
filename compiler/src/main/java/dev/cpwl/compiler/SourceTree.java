package dev.cpwl.compiler;

import dev.cpwl.codegen.java.JavaLangImports;
import dev.cpwl.compiler.files.FileNames;
import dev.cpwl.compiler.files.OutputFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Gathers the code of several functions, to write all of it or none. It is not thread-safe. */
public final class SourceTree {
  private final FileNames names = new FileNames();
  private final Map<String, String> texts = new LinkedHashMap<>();

  /** An empty tree. */
  public SourceTree() {}

  /**
   * Adds a function's files.
   *
   * @return this tree
   * @throws CpwlException if another function has one of their names, in any letter case
   */
  public SourceTree add(GeneratedCode code) {
    names.claim(code.files().keySet(), code.function());
    texts.putAll(code.files());
    return this;
  }

  /**
   * Writes every file below a folder. One that already has the right content is left alone.
   *
   * @return the files
   * @throws CpwlException if one cannot be written; then none has changed
   */
  public List<Path> writeTo(Path sourceRoot) {
    Map<Path, OutputFiles.Content> files = new LinkedHashMap<>();
    Predicate<String> exists =
        name -> texts.containsKey(name) || Files.exists(sourceRoot.resolve(name));
    texts.forEach(
        (name, text) ->
            files.put(
                sourceRoot.resolve(name),
                OutputFiles.Content.of(JavaLangImports.add(name, text, exists))));
    OutputFiles.write(files);
    return List.copyOf(files.keySet());
  }
}
