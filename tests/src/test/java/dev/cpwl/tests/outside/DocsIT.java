package dev.cpwl.tests.outside;

import dev.cpwl.compiler.JavaSource;
import dev.cpwl.model.CpwlException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tries the fenced blocks of README.md and docs/. The words after the opening fence say how:
 *
 * <ul>
 *   <li>{@code cpwl} compiles without a warning. {@code cpwl refused CODE} and {@code cpwl warns
 *       CODE} get that diagnostic. {@code cpwl decimal} is compiled with {@code --decimal}.
 *   <li>{@code java} is the body of a main method, which may call the classes of examples/ and of
 *       the blocks above it. A comment after a {@code System.out.println} is what that prints.
 *   <li>{@code console} has commands after {@code $}. Each that runs bin/cpwl prints the lines
 *       below it, where {@code ...} stands for anything.
 *   <li>{@code file=NAME} also saves a block, for those below it. {@code fragment} is not tried.
 * </ul>
 */
class DocsIT {
  @TestFactory
  List<DynamicContainer> blocksDoWhatTheirPagesSay(@TempDir Path folder) throws IOException {
    List<JavaSource> examples = Page.examples();
    List<Path> files = new ArrayList<>(Folders.children(Shell.CHECKOUT));
    files.addAll(Folders.children(Shell.CHECKOUT.resolve("docs")));
    List<DynamicContainer> pages = new ArrayList<>();
    for (Path file : files) {
      String name = file.getFileName().toString();
      if (name.endsWith(".md")) {
        Page page = new Page(Files.createTempDirectory(folder, name), examples);
        pages.add(
            DynamicContainer.dynamicContainer(
                name,
                Block.allOf(file).stream()
                    .filter(Page::isRun)
                    .map(block -> test(name + ":" + block.line(), page, block))));
      }
    }
    return pages;
  }

  private static DynamicTest test(String place, Page page, Block block) {
    return DynamicTest.dynamicTest(
        place,
        () -> {
          try {
            page.run(block);
          } catch (AssertionError | CpwlException failure) {
            throw new AssertionError(place + ": " + failure.getMessage(), failure);
          }
        });
  }
}
