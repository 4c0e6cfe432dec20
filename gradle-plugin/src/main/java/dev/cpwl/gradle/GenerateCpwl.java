package dev.cpwl.gradle;

import dev.cpwl.compiler.ProofRejectedException;
import dev.cpwl.compiler.incremental.BuildMessage;
import dev.cpwl.compiler.incremental.Generation;
import dev.cpwl.compiler.incremental.Parameters;
import dev.cpwl.compiler.incremental.SharedConstants;
import dev.cpwl.model.CpwlException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.ProjectLayout;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;
import org.gradle.api.tasks.TaskAction;

/** Compiles .cpwl files to Java classes: only those that a change reaches, and all or none. */
@CacheableTask
public abstract class GenerateCpwl extends DefaultTask {
  /** The .cpwl files. */
  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract ConfigurableFileCollection getSources();

  /** The options of this task alone: by default, its source set's {@code cpwlOptions} block. */
  @Nested
  public abstract Property<CpwlExtension> getOptions();

  /** The project's {@code cpwl} block, which gives what {@link #getOptions} does not set. */
  @Nested
  protected abstract Property<CpwlExtension> getProjectOptions();

  /**
   * The .cpwl files of every source set. They decide only whether one of the project's constants is
   * misspelt, and never what is written, so they are no input.
   */
  @Internal
  protected abstract ConfigurableFileCollection getProjectSources();

  /** The source root that the classes are written into. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  /** Which source gave which class. It is cached with them, so that it always describes them. */
  @OutputFile
  public abstract RegularFileProperty getLedger();

  /**
   * The digest of each file that is read. Only the sources say which those are, wherever they lie.
   */
  @Input
  public Map<String, String> getDigests() {
    return generation().inputs(sources());
  }

  @Inject
  protected abstract ProjectLayout getLayout();

  @TaskAction
  void generate() throws IOException {
    List<Path> sources = sources();
    Generation.Outcome outcome;
    try {
      outcome = generation().run(sources, sharedConstants());
    } catch (CpwlException | ProofRejectedException failure) {
      // With the cause attached, Gradle would print the same text twice.
      throw new GradleException(reword(String.valueOf(failure.getMessage())));
    }
    getLogger().info("Compiled {} of {} .cpwl files", outcome.compiled(), sources.size());
    outcome
        .warnings()
        .forEach((file, messages) -> messages.forEach(message -> warn(file, message)));
    Provider<Boolean> fatal =
        getOptions().get().getFatalWarnings().orElse(getProjectOptions().get().getFatalWarnings());
    if (fatal.getOrElse(false) && !outcome.warnings().isEmpty()) {
      throw new GradleException("There are warnings, and fatalWarnings is set");
    }
  }

  private List<Path> sources() {
    return paths(getSources());
  }

  private static List<Path> paths(FileCollection files) {
    return files.getFiles().stream().map(File::toPath).sorted().toList();
  }

  private List<SharedConstants> sharedConstants() {
    Set<String> names = new HashSet<>(getProjectOptions().get().getConstants().get().keySet());
    names.removeAll(getOptions().get().getConstants().get().keySet());
    return names.isEmpty()
        ? List.of()
        : List.of(new SharedConstants(names, paths(getProjectSources())));
  }

  private Generation generation() {
    try {
      return new Generation(
          getOptions().get().parameters().over(getProjectOptions().get().parameters()),
          getLayout().getProjectDirectory().getAsFile().toPath(),
          getLedger().get().getAsFile().toPath(),
          getOutputDirectory().get().getAsFile().toPath());
    } catch (IllegalArgumentException mistake) {
      throw new InvalidUserDataException("Wrong cpwl configuration: " + mistake.getMessage());
    }
  }

  private void warn(Path file, BuildMessage message) {
    getLogger()
        .warn(
            "{}:{}:{}: warning: {}",
            file,
            message.line(),
            message.column(),
            reword(message.text()));
  }

  private static String reword(String message) {
    return Parameters.reword(message, "cpwl.%s");
  }
}
