package dev.cpwl.compiler.incremental;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerationTest {
  @TempDir private Path folder;
  private Path project;
  private Parameters parameters = new Parameters(Map.of(), Map.of());
  private List<SharedConstants> shared = List.of();
  private String output = "out";

  @BeforeEach
  void build() throws IOException {
    project = Files.createDirectories(folder.resolve("project/src")).getParent();
    write("src/a.cpwl", "function a(x) = x; function extra(x) = -x;");
    write("src/b.cpwl", "function b(x) = sum(column(\"../k.csv\", \"k\")) * x;");
    write("k.csv", "k\n1\n");
    assertThat(run().compiled()).isEqualTo(2);
  }

  private void write(String file, String text) throws IOException {
    Files.writeString(project.resolve(file), text);
  }

  private Generation.Outcome run() throws IOException {
    try (Stream<Path> sources = Files.list(project.resolve("src"))) {
      return new Generation(
              parameters, project, project.resolve("ledger.json"), project.resolve(output))
          .run(sources.sorted().toList(), shared);
    }
  }

  private String[] classes() {
    return project.resolve("out").toFile().list();
  }

  @Test
  void compilesOnlyWhatAChangeReaches() throws IOException {
    assertThat(run().compiled()).isZero();
    write("k.csv", "k\n2\n");
    assertThat(run().compiled()).isEqualTo(1);
    Files.delete(project.resolve("out/Extra.java"));
    assertThat(run().compiled()).isEqualTo(1);
    parameters = new Parameters(Map.of("threads", "1"), Map.of());
    assertThat(run().compiled()).isZero();
    parameters = new Parameters(Map.of("form", "relu"), Map.of());
    assertThat(run().compiled()).isEqualTo(2);
    write("ledger.json", "{\"entries\": {\"src/a.cpwl\": {}");
    assertThat(run().compiled()).isEqualTo(2);
    assertThat(classes()).containsExactlyInAnyOrder("A.java", "Extra.java", "B.java");
  }

  @Test
  void aChangeToAnImportOrItsDataReachesItsUsers() throws IOException {
    Files.createDirectories(folder.resolve("common"));
    write("../common/outer.cpwl", "import \"inner.cpwl\" as inner; const K = inner.K;");
    write("../common/inner.cpwl", "const K = 111 * sum(column(\"k.csv\", 0));");
    write("../common/k.csv", "2");
    write("src/a.cpwl", "import \"../../common/outer.cpwl\" as o; function a(x) = o.K * x;");
    run();
    assertThat(run().compiled()).isZero();

    write("../common/k.csv", "3");
    assertThat(run().compiled()).isEqualTo(1);
    assertThat(project.resolve("out/A.java")).content().contains("333");

    write("../common/inner.cpwl", "const e = 1;\nconst K = 7770e-1;");
    assertThat(run().warnings().get(project.resolve("src/a.cpwl")))
        .singleElement()
        .satisfies(
            warning -> assertThat(List.of(warning.line(), warning.column())).containsExactly(1, 8),
            warning -> assertThat(warning.text()).contains("inner.cpwl:2:11: "));
    assertThat(project.resolve("out/A.java")).content().contains("777");
    assertThat(classes()).containsExactlyInAnyOrder("A.java", "B.java");
  }

  @Test
  void aFailingAssertionFailsEveryBuildAndChangesNoClass() throws IOException {
    write("src/c.cpwl", "import \"b.cpwl\" as b; assert b.b(1) == 1;");
    assertThat(run().compiled()).isEqualTo(1);
    String before = Files.readString(project.resolve("out/B.java"));

    write("k.csv", "k\n2\n");
    assertThatThrownBy(this::run).hasMessageContaining("[assertion]");
    assertThatThrownBy(this::run).hasMessageContaining("[assertion]");
    assertThat(project.resolve("out/B.java")).hasContent(before);
  }

  @Test
  void aRemovedFunctionsClassGoes() throws IOException {
    write("src/a.cpwl", "function a(x) = x;");
    write("src/b.cpwl", "// nothing public");

    assertThat(run().removed()).hasSize(2);
    assertThat(classes()).containsExactly("A.java");
  }

  @Test
  void aClassThatHidesOneOfJavaLangIsHeededWhileItLasts() throws IOException {
    String plain = Files.readString(project.resolve("out/A.java"));
    write("src/c.cpwl", "function double(x) = 2x;");
    assertThat(run().compiled()).isEqualTo(1);
    assertThat(project.resolve("out/A.java")).content().contains("import java.lang.Double;");
    assertThat(run().compiled()).isZero();

    Files.delete(project.resolve("src/c.cpwl"));
    run();
    assertThat(project.resolve("out/A.java")).hasContent(plain);
  }

  @Test
  void aFunctionMayMoveToAnotherFile() throws IOException {
    write("src/a.cpwl", "function a(x) = x;");
    write("src/c.cpwl", "function extra(x) = -x;");

    assertThat(run().removed()).isEmpty();
    assertThat(classes()).contains("Extra.java");
  }

  @Test
  void aNewOutputDirectoryEmptiesTheOld() throws IOException {
    output = "elsewhere";

    assertThat(run().compiled()).isEqualTo(2);
    assertThat(classes()).isEmpty();
  }

  @Test
  void aFileThatSomeoneElseWroteIsNeitherDeletedNorReplaced() throws IOException {
    write("out/Extra.java", "class Extra {}");
    write("src/a.cpwl", "function a(x) = x;");
    assertThat(run().removed()).isEmpty();

    write("src/c.cpwl", "function extra(x) = x;");
    assertThatThrownBy(this::run).hasMessageContainingAll("c.cpwl:1:10: error: ", "did not write");
    assertThat(project.resolve("out/Extra.java")).hasContent("class Extra {}");
  }

  @Test
  void aNameIsTakenByAFileThatWasNotCompiledAgain() throws IOException {
    write("src/0.cpwl", "function EXTRA(x) = x;");

    assertThatThrownBy(this::run)
        .hasMessageContainingAll("0.cpwl:1:10: error: ", "a.cpwl", "[class-name]");
  }

  @Test
  void anErrorChangesNothingUntilItIsMended() throws IOException {
    write("src/a.cpwl", "function a(x) = x;");
    Files.delete(project.resolve("k.csv"));
    assertThatThrownBy(this::run).hasMessageContaining("k.csv");
    assertThat(classes()).hasSize(3);

    write("k.csv", "k\n1\n");
    assertThat(run().removed()).containsExactly(project.resolve("out/Extra.java"));
  }

  @Test
  void warningsOutliveTheBuildThatFoundThem() throws IOException {
    write("src/c.cpwl", "function c(e) = 2e-1 + e;");

    assertThat(run().warnings())
        .containsOnlyKeys(project.resolve("src/c.cpwl"))
        .isEqualTo(run().warnings());
  }

  @Test
  void aReplacedConstantMustBeInSomeFile() throws IOException {
    write("src/c.cpwl", "const K = 1; function c(x) = K * x;");
    parameters = new Parameters(Map.of(), Map.of("K", "12345"));
    assertThat(run().compiled()).isEqualTo(3);
    assertThat(project.resolve("out/C.java")).content().contains("12345");

    write("src/a.cpwl", "function a(x) = x;");
    assertThat(run().compiled()).isEqualTo(1);

    Files.delete(project.resolve("src/c.cpwl"));
    assertThatThrownBy(this::run).hasMessageContaining("none of the files has a const 'K'");
  }

  @Test
  void aSharedConstantMayBeDeclaredElsewhere() throws IOException {
    write("other.cpwl", "const /* a rate */ K = column(\"later.csv\", 0); // const L = 1;\n(");
    shared = List.of(new SharedConstants(Set.of("K", "L"), List.of(project.resolve("other.cpwl"))));
    parameters = new Parameters(Map.of(), Map.of("K", "1"));
    assertThat(run().compiled()).isEqualTo(2);

    parameters = new Parameters(Map.of(), Map.of("K", "1", "L", "2"));
    assertThatThrownBy(this::run).hasMessageContaining("none of the files has a const 'L'");
  }

  @Test
  void warningsAboutTheCodeAreKeptToo() throws IOException {
    write("src/c.cpwl", "function aux(x) = x;");

    assertThat(run().warnings().get(project.resolve("src/c.cpwl")))
        .singleElement()
        .satisfies(warning -> assertThat(warning.text()).contains("Windows", "Aux.java"));
  }

  @Test
  void adviceNamesParametersAndNotFlags() {
    assertThat(Parameters.reword("raise --max-layers, use --form auto or --at 1", "<%s>"))
        .isEqualTo("raise <maxLayers>, use <form> auto or --at 1");
  }

  @Test
  void cTakesThePlaceOfTheClassesAndIsKeptUpToDate() throws IOException {
    parameters = new Parameters(Map.of("target", "c"), Map.of());
    run();
    write("k.csv", "k\n12345\n");

    assertThat(run().compiled()).isEqualTo(1);
    assertThat(classes())
        .containsExactlyInAnyOrder("a.c", "a.h", "extra.c", "extra.h", "b.c", "b.h");
    assertThat(project.resolve("out/b.c")).content().contains("12345");
  }

  @Test
  void aMovedProjectIsStillUpToDate() throws IOException {
    project = Files.move(project, folder.resolve("moved"));

    assertThat(run().compiled()).isZero();
  }
}
