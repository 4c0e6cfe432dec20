package dev.cpwl.gradle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;
import org.gradle.testkit.runner.TaskOutcome;
import org.gradle.util.GradleVersion;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs builds that apply the plugin, always with the configuration cache and the build cache. */
class CpwlPluginTest {
  private static final String GENERATED = "build/generated/sources/cpwl/java/main/";

  @TempDir private Path folder;
  private Path project;

  @BeforeEach
  void createProject() throws IOException {
    create("my shop");
  }

  private void create(String name) throws IOException {
    project = folder.resolve(name);
    write(
        "settings.gradle",
        "rootProject.name = 'shop'\nbuildCache.local.directory = file('../cache')");
    write("gradle.properties", "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    configure("");
    write("src/main/cpwl/a.cpwl", "const K = 2; function a(x) = K * abs(x);");
    write("src/main/cpwl/b.cpwl", "function b(x) = sum(column(\"../../../data/k.csv\", 0)) * x;");
    write("data/k.csv", "k\n12345\n");
  }

  private void configure(String lines) throws IOException {
    write("build.gradle", "plugins { id 'dev.cpwl' }\n" + lines);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.writeString(project.resolve(name), text);
  }

  private GradleRunner gradle(String task) {
    return GradleRunner.create()
        .withPluginClasspath()
        .withProjectDir(project.toFile())
        .withArguments(
            task, "--configuration-cache", "--build-cache", "--warning-mode=fail", "--info");
  }

  private BuildResult generate(TaskOutcome expected) {
    BuildResult result = gradle("generateCpwl").build();
    assertThat(result.task(":generateCpwl").getOutcome()).isEqualTo(expected);
    return result;
  }

  @Test
  void compilesOnlyWhatAChangeReaches() throws IOException {
    assertThat(generate(TaskOutcome.SUCCESS).getOutput()).contains("Compiled 2 of 2");
    assertThat(generate(TaskOutcome.UP_TO_DATE).getOutput())
        .contains("Reusing configuration cache");

    write("data/k.csv", "k\n54321\n");
    assertThat(generate(TaskOutcome.SUCCESS).getOutput())
        .contains("Reusing configuration cache", "Compiled 1 of 2");
    assertThat(project.resolve(GENERATED + "B.java")).content().contains("54321");

    Files.delete(project.resolve("src/main/cpwl/a.cpwl"));
    generate(TaskOutcome.SUCCESS);
    assertThat(project.resolve(GENERATED).toFile().list()).containsExactly("B.java");

    Files.delete(project.resolve("src/main/cpwl/b.cpwl"));
    gradle("generateCpwl").build();
    assertThat(project.resolve(GENERATED + "B.java")).doesNotExist();
  }

  @Test
  void anEditToAnImportedFileRebuildsItsUsers() throws IOException {
    write(
        "src/main/cpwl/a.cpwl",
        "import \"../../../../common/k.cpwl\" as k; function a(x) = k.K * x;");
    write("../common/k.cpwl", "const K = 777;");
    generate(TaskOutcome.SUCCESS);
    generate(TaskOutcome.UP_TO_DATE);

    write("../common/k.cpwl", "const K = 888;");
    assertThat(generate(TaskOutcome.SUCCESS).getOutput())
        .contains("Reusing configuration cache", "Compiled 1 of 2");
    assertThat(project.resolve(GENERATED + "A.java")).content().contains("888");
  }

  @Test
  void anotherCheckoutTakesTheClassesFromTheCache() throws IOException {
    generate(TaskOutcome.SUCCESS);
    create("elsewhere");
    generate(TaskOutcome.FROM_CACHE);

    write("src/main/cpwl/a.cpwl", "function renamed(x) = x;");
    assertThat(generate(TaskOutcome.SUCCESS).getOutput()).contains("Compiled 1 of 2");
    assertThat(project.resolve(GENERATED).toFile().list())
        .containsExactlyInAnyOrder("Renamed.java", "B.java");
  }

  @Test
  void takesItsConfigurationForEverySourceSet() throws IOException {
    configure(
        """
        cpwl { packageName = 'shop'; singlePrecision = true; maxLayers = 3; constants = [K: '777'] }
        sourceSets.test.cpwl.exclude 'drafts/**'
        """);
    write("src/test/cpwl/fixture.cpwl", "const K = 1; function fixture(x) = K * x;");
    write("src/test/cpwl/drafts/broken.cpwl", "function");

    gradle("testClasses").build();

    assertThat(project.resolve(GENERATED + "shop/A.java"))
        .content()
        .contains("float evaluate(", "777");
    assertThat(Stream.of("main/shop/A.class", "test/shop/Fixture.class"))
        .allSatisfy(name -> assertThat(project.resolve("build/classes/java/" + name)).exists());
  }

  @Test
  void eachSourceSetHasItsOwnOptions() throws IOException {
    configure(
        """
        cpwl { constants = [K: '777', FEE: '555']; packageName = 'tax' }
        sourceSets {
          lastYear { cpwlOptions { constants = [K: '888']; singlePrecision = true } }
          nextYear
        }
        generateNextYearCpwl { options.get().constants.put('K', '999') }
        tasks.register('all') { dependsOn tasks.withType(dev.cpwl.gradle.GenerateCpwl) }
        """);
    for (String set : List.of("lastYear", "nextYear")) {
      write(
          "src/" + set + "/cpwl/a.cpwl",
          "const K = 1; const FEE = 1; function a(x) = [K * x, FEE * x];");
    }
    write("src/test/cpwl/fixture.cpwl", "function fixture(x) = x;");

    gradle("all").build();

    Path generated = project.resolve(GENERATED).getParent();
    assertThat(generated.resolve("main/tax/A.java"))
        .content()
        .contains("777.0 ")
        .doesNotContain("888", "999");
    assertThat(generated.resolve("lastYear/tax/A.java")).content().contains("888.0f ", "555.0f ");
    assertThat(generated.resolve("nextYear/tax/A.java")).content().contains("999.0 ", "555.0 ");
    assertThat(generated.resolve("test/tax/Fixture.java")).exists();
  }

  @Test
  void aConstantMustBeDeclaredWhereItsBlockApplies() throws IOException {
    configure("cpwl.constants = [KK: '1']");
    assertThat(gradle("generateCpwl").buildAndFail().getOutput()).contains("const 'KK'");

    configure("cpwl.constants = [K: '1']\nsourceSets.test.cpwlOptions.constants = [K: '2']");
    write("src/test/cpwl/fixture.cpwl", "function fixture(x) = x;");
    assertThat(gradle("generateTestCpwl").buildAndFail().getOutput()).contains("const 'K'");
  }

  @Test
  void anIdeSeesTheFolderAsGenerated() throws IOException {
    configure(
        """
        layout.buildDirectory = file('out')
        gradle.projectsEvaluated {
          project.apply plugin: 'idea'
          println project.idea.module.generatedSourceDirs
        }
        """);
    assertThat(gradle("help").build().getOutput())
        .contains(Path.of("out/generated/sources/cpwl/java/main").toString());
  }

  @Test
  void anOldGradleIsRefused() {
    CpwlPlugin.requireSupported(GradleVersion.version("7.3"));
    assertThatThrownBy(() -> CpwlPlugin.requireSupported(GradleVersion.version("7.2")))
        .hasMessage("The cpwl plugin needs Gradle 7.3 or later, and this is Gradle 7.2");
  }

  @Test
  void anErrorHasItsPlaceAndChangesNothing() throws IOException {
    generate(TaskOutcome.SUCCESS);
    write("src/main/cpwl/a.cpwl", "function c(x) = abs(y);");

    assertThat(gradle("generateCpwl").buildAndFail().getOutput())
        .containsOnlyOnce("a.cpwl:1:21: error: ")
        .contains("[unknown-name]");
    assertThat(project.resolve(GENERATED).toFile().list())
        .containsExactlyInAnyOrder("A.java", "B.java");
  }

  @Test
  void warningsAreShownAndMayBeFatal() throws IOException {
    write("src/main/cpwl/a.cpwl", "function a(e) = 2e-1 + e;");
    assertThat(generate(TaskOutcome.SUCCESS).getOutput()).contains("a.cpwl:1:17: warning: ");

    configure("cpwl.fatalWarnings = true");
    assertThat(gradle("generateCpwl").buildAndFail().getOutput())
        .contains("[ambiguous]", "fatalWarnings is set");

    configure("cpwl.form = 'fast'");
    assertThat(gradle("generateCpwl").buildAndFail().getOutput())
        .contains("form must be one of [auto, ");
  }
}
