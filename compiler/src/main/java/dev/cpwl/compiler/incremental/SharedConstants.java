package dev.cpwl.compiler.incremental;

import dev.cpwl.parser.Parser;
import dev.cpwl.parser.syntax.ConstantNames;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Replaced constants that a build also gives to some other sources, such as its tests. A name that
 * one of those declares is not misspelt.
 */
public record SharedConstants(Set<String> names, List<Path> sources) {
  public SharedConstants {
    names =
        names.stream()
            .map(name -> Normalizer.normalize(name.strip(), Normalizer.Form.NFC))
            .collect(Collectors.toUnmodifiableSet());
    sources = List.copyOf(sources);
  }

  /** The sources are only scanned, since they may need options or data that this run lacks. */
  Stream<String> declared() {
    return names.isEmpty()
        ? Stream.empty()
        : sources.stream()
            .flatMap(file -> ConstantNames.in(Parser.read(file, file.toString())).stream())
            .filter(names::contains);
  }
}
