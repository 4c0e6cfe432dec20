package dev.cpwl.compiler.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
  @TempDir private Path folder;

  private static OutputFiles.Content text(String text) {
    return stream -> stream.write(text.getBytes(StandardCharsets.UTF_8));
  }

  @Test
  void aFullDiskLeavesEveryFileAsItWas() throws IOException {
    Path first = Files.writeString(folder.resolve("first"), "old");
    Map<Path, OutputFiles.Content> files = new LinkedHashMap<>();
    files.put(first, text("new"));
    files.put(
        folder.resolve("a/b/second"),
        stream -> {
          stream.write(new byte[100_000]);
          throw new IOException("No space left on device");
        });

    assertThatThrownBy(() -> OutputFiles.write(files))
        .hasMessageContainingAll("second:1:1: error: ", "No space left on device");
    assertThat(first).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("first");
  }

  /** This is also what a kill at that moment would leave. */
  @Test
  void theOldFileIsWholeWhileTheNewIsWritten() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");

    OutputFiles.write(
        file,
        stream -> {
          text("new").writeTo(stream);
          stream.flush();
          assertThat(file).hasContent("old");
        });

    assertThat(file).hasContent("new");
  }

  @Test
  void theSameContentIsNotRewritten() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "same");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));

    OutputFiles.write(file, text("same"));

    assertThat(Files.getLastModifiedTime(file).toMillis()).isZero();
    assertThat(folder.toFile().list()).containsExactly("file");
  }

  @Test
  void aLinkIsFollowedAndKept() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);

    OutputFiles.write(link, text("new"));

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
  }

  @Test
  void aFileInPlaceOfAFolderIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "mine");

    assertThatThrownBy(() -> OutputFiles.write(file.resolve("a/B.java"), text("")))
        .hasMessageContaining(file + " is not a folder");
    assertThat(file).hasContent("mine");
  }
}
