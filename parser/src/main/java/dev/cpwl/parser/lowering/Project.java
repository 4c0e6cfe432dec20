package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.syntax.Declaration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * What a file shares with all that it imports. The limits therefore count through imports, and a
 * table is read and checked once.
 */
final class Project {
  private final Problems problems;
  private final Expansion expansion = new Expansion();
  private final Algebra algebra = new Algebra(expansion);
  private final WrittenNumbers literals = new WrittenNumbers(expansion);
  private final KnownTables tables = new KnownTables();
  private final ProjectFiles files;
  private final CsvConstants csv;
  private final Set<Declaration> checked = Collections.newSetFromMap(new IdentityHashMap<>());
  private Set<Code> ignored = Set.of();

  Project(DataFiles files, Problems problems) {
    this.problems = problems;
    this.files = new ProjectFiles(files);
    this.csv = new CsvConstants(this.files, expansion, problems);
  }

  void report(Diagnostic problem) {
    if (!ignored.contains(problem.code())) {
      problems.add(problem);
    }
  }

  /** Does some lowering in which some kinds of mistake do not count. */
  void ignoring(Set<Code> codes, Runnable work) {
    ignored = codes;
    try {
      work.run();
    } finally {
      ignored = Set.of();
    }
  }

  /** Notes that a declaration has been lowered, through whichever import. */
  void checked(Declaration declaration) {
    checked.add(declaration);
  }

  boolean isChecked(Declaration declaration) {
    return checked.contains(declaration);
  }

  Problems problems() {
    return problems;
  }

  Expansion expansion() {
    return expansion;
  }

  Algebra algebra() {
    return algebra;
  }

  WrittenNumbers literals() {
    return literals;
  }

  KnownTables tables() {
    return tables;
  }

  ProjectFiles files() {
    return files;
  }

  CsvConstants csv() {
    return csv;
  }
}
