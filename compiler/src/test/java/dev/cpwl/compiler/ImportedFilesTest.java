package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports on a real file system, and in the stages after the parser. */
class ImportedFilesTest {
  private final CpwlCompiler compiler = new CpwlCompiler();
  @TempDir private Path folder;

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static Diagnostic error(Runnable work) {
    List<Diagnostic> all = catchThrowableOfType(CpwlException.class, work::run).diagnostics();
    assertThat(all).hasSize(1);
    return all.get(0);
  }

  @Test
  void aTextImportsOnlyBelowItsBaseFolder() throws IOException {
    Path base = folder.resolve("base");
    Path outside = write("outside.cpwl", "const K = 1;");
    write("outside.csv", "1");
    Path inside = write("base/inside.cpwl", "const K = 3;");
    Path up = write("base/sub/up.cpwl", "import \"../inside.cpwl\" as a; const K = a.K;");
    write("base/out.cpwl", "import \"../outside.cpwl\" as a; const K = a.K;");
    write("base/data.cpwl", "const K = sum(column(\"../outside.csv\", 0));");
    Files.createSymbolicLink(base.resolve("link.cpwl"), outside);
    String text = "import \"%s\" as a; function f(x) = a.K * x;";

    CpwlFile allowed = compiler.parse(text.formatted("sub/up.cpwl"), base);
    assertThat(allowed.compile().evaluator().evaluate(2)).containsExactly(6);
    assertThat(allowed.dataFiles()).containsExactly(up, inside);
    assertThat(error(() -> compiler.parse(text.formatted(inside))).code())
        .isEqualTo(Code.FILE_ACCESS);
    for (Object name : List.of("../outside.cpwl", outside, "link.cpwl", "out.cpwl", "data.cpwl")) {
      assertThat(error(() -> compiler.parse(text.formatted(name), base)).code())
          .isEqualTo(Code.FILE_ACCESS);
    }
  }

  @Test
  void aCycleThroughALinkedFolderListsItsFiles() throws IOException {
    Path a = write("a.cpwl", "import \"b.cpwl\" as b; function f(x) = x;");
    Path b = write("b.cpwl", "import \"again/a.cpwl\" as a;");
    Files.createSymbolicLink(folder.resolve("again"), folder);

    assertThat(error(() -> compiler.parse(a)).message())
        .endsWith(a + " imports " + b + " imports " + a);
  }

  @Test
  void aJumpNamesTheImportThatCausesIt() throws IOException {
    Path rules =
        write(
            "rules.cpwl",
            "const K = 0;\nfunction g(x) = piecewise { x < K -> 0; otherwise -> x; };");
    Path user =
        write(
            "user.cpwl",
            """
            import "rules.cpwl" as sound;
            import "rules.cpwl" as stepped with (K = 1);
            function f(x) = sound.g(x) + stepped.g(x);
            """);

    Diagnostic jump = error(() -> compiler.compile(user));
    assertThat(jump.toString()).startsWith(rules + ":2:").contains("[jump]");
    assertThat(jump.notes())
        .contains(
            "note: imported at " + user + ":2:8",
            "note: reached through the call at "
                + user
                + ":3:30, so only the `tolerance` and `cracks` of 'f' count");
  }

  @Test
  void theOriginHasNoAbsolutePath() throws IOException {
    Path data = write("data/k.csv", "2");
    Path rules = write("rules/a.cpwl", "const T = \"\"; const K = sum(column(T, 0));");
    Path user =
        write(
            "src/f.cpwl",
            "const T = \"\"; import \"" + rules + "\" as a with (T = T); function f(x) = a.K * x;");

    CpwlFile file = compiler.withConstant("T", data.toString()).parse(user);
    assertThat(file.definition(Optional.empty()).signature().origin())
        .isEqualTo(
            new Origin(
                "f.cpwl",
                List.of("../rules/a.cpwl"),
                List.of("../data/k.csv"),
                List.of(
                    new Origin.Replacement("T", "\"../data/k.csv\""),
                    new Origin.Replacement("a.T", "\"../data/k.csv\""))));
  }
}
