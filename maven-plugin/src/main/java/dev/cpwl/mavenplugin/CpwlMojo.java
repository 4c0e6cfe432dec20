package dev.cpwl.mavenplugin;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Form;
import dev.cpwl.model.Method;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.Scanner;
import org.jspecify.annotations.Nullable;
import org.sonatype.plexus.build.incremental.BuildContext;

/** The parameters that both goals have, and all that talks to Maven or the IDE. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields
public abstract class CpwlMojo extends AbstractMojo {
  /**
   * Ant patterns of the .cpwl files to compile, below the source directory. By default, every .cpwl
   * file.
   */
  @Parameter private List<String> includes = List.of();

  /** Ant patterns of the files to leave out. */
  @Parameter private List<String> excludes = List.of();

  /** The Java package of every class, in place of each file's own. */
  @Parameter private @Nullable String packageName;

  /** Does nothing. */
  @Parameter(property = "cpwl.skip", defaultValue = "false")
  private boolean skip;

  /** Fails the build on a warning. */
  @Parameter(property = "cpwl.fatalWarnings", defaultValue = "false")
  private boolean fatalWarnings;

  /** How networks are built: optimized, or paper for Algorithm 1 as published. */
  @Parameter(property = "cpwl.method", defaultValue = "optimized")
  private String method;

  /** The shape of the code: auto, relu, fused or tree. */
  @Parameter(property = "cpwl.form", defaultValue = "auto")
  private String form;

  /** Computes in float. */
  @Parameter(property = "cpwl.singlePrecision", defaultValue = "false")
  private boolean singlePrecision;

  /** Adds a method for the slopes at a point. */
  @Parameter(property = "cpwl.jacobian", defaultValue = "false")
  private boolean jacobian;

  /** Adds a serializable EVALUATOR field. The project must then depend on cpwl-runtime. */
  @Parameter(property = "cpwl.evaluator", defaultValue = "false")
  private boolean evaluator;

  /** The most pieces to list for a function. */
  @Parameter(property = "cpwl.maxPieces")
  private @Nullable Integer maxPieces;

  /** The largest network to build, in neurons. */
  @Parameter(property = "cpwl.maxNeurons")
  private @Nullable Integer maxNeurons;

  /** The longest time for a function's proof, in seconds. By default there is no limit. */
  @Parameter(property = "cpwl.timeLimit")
  private @Nullable Integer timeLimit;

  /** How many threads to use. By default, one per core. Results are the same. */
  @Parameter(property = "cpwl.threads")
  private @Nullable Integer threads;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  private MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  private MojoExecution execution;

  @Inject private BuildContext buildContext;

  abstract File sourceDirectory();

  abstract File outputDirectory();

  abstract void register(MavenProject project, String sourceRoot);

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped");
      return;
    }
    List<Path> sources = scan();
    sources.forEach(source -> buildContext.removeMessages(source.toFile()));
    Path ledger =
        Path.of(project.getBuild().getDirectory(), "maven-status", "cpwl")
            .resolve(
                execution.getGoal()
                    + "-"
                    + URLEncoder.encode(execution.getExecutionId(), StandardCharsets.UTF_8)
                    + ".json");
    Generation generation =
        new Generation(
            compiler(),
            recipe(),
            project.getBasedir().toPath(),
            ledger,
            outputDirectory().toPath());
    Generation.Outcome outcome;
    try {
      outcome = generation.run(sources);
    } catch (CpwlException refusal) {
      refusal
          .diagnostics()
          .forEach(diagnostic -> show(Path.of(diagnostic.file()), Message.of(diagnostic)));
      throw new MojoFailureException(
          Message.forMaven(String.valueOf(refusal.getMessage())), refusal);
    } catch (IOException failure) {
      throw new MojoExecutionException(
          "Cannot update " + outputDirectory() + ": " + failure, failure);
    }
    register(project, outputDirectory().getPath());
    report(outcome, sources.size());
  }

  private List<Path> scan() {
    if (!sourceDirectory().isDirectory()) {
      return List.of();
    }
    Scanner scanner = buildContext.newScanner(sourceDirectory(), true);
    scanner.setIncludes(includes.isEmpty() ? new String[] {"**"} : includes.toArray(new String[0]));
    scanner.setExcludes(excludes.toArray(new String[0]));
    scanner.addDefaultExcludes();
    scanner.scan();
    return Stream.of(scanner.getIncludedFiles())
        .filter(name -> name.endsWith(".cpwl"))
        .sorted()
        .map(sourceDirectory().toPath()::resolve)
        .toList();
  }

  private CpwlCompiler compiler() throws MojoFailureException {
    try {
      CpwlCompiler compiler =
          new CpwlCompiler()
              .withMethod(choice("method", method, Method.values()))
              .withForm(choice("form", form, Form.values()))
              .withSinglePrecision(singlePrecision)
              .withJacobian(jacobian)
              .withEvaluatorField(evaluator);
      compiler = packageName == null ? compiler : compiler.withPackage(packageName);
      compiler = maxPieces == null ? compiler : compiler.withMaxPieces(maxPieces);
      compiler = maxNeurons == null ? compiler : compiler.withMaxNeurons(maxNeurons);
      compiler = threads == null ? compiler : compiler.withThreads(threads);
      return timeLimit == null ? compiler : compiler.withTimeLimit(Duration.ofSeconds(timeLimit));
    } catch (IllegalArgumentException mistake) {
      throw new MojoFailureException("Wrong configuration: " + mistake.getMessage(), mistake);
    }
  }

  private static <E extends Enum<E>> E choice(String parameter, String value, E[] choices) {
    List<String> names =
        Stream.of(choices).map(each -> each.name().toLowerCase(Locale.ROOT)).toList();
    int index = names.indexOf(value.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new IllegalArgumentException(
          parameter + " must be one of " + names + ", not '" + value + "'");
    }
    return choices[index];
  }

  /**
   * All but the sources that decides the output. Two snapshots share a version, but not their jars.
   */
  private String recipe() {
    PluginDescriptor plugin = execution.getMojoDescriptor().getPluginDescriptor();
    List<String> jars =
        plugin.getArtifacts().stream()
            .map(jar -> Digests.of(jar.getFile().toPath()))
            .sorted()
            .toList();
    List<Object> options =
        Arrays.asList(
            method, form, packageName, singlePrecision, jacobian, evaluator, maxPieces, maxNeurons);
    return Digests.of(plugin.getVersion() + jars + options);
  }

  private void report(Generation.Outcome outcome, int sources) throws MojoFailureException {
    if (sources == 0) {
      getLog().info("No .cpwl files in " + sourceDirectory());
    } else if (outcome.compiled() == 0) {
      getLog().info("Nothing to compile: all classes are up to date");
    } else {
      getLog()
          .info(
              "Compiled "
                  + outcome.compiled()
                  + " of "
                  + sources
                  + " .cpwl files into "
                  + outputDirectory());
    }
    outcome.removed().forEach(file -> getLog().info("Removed " + file));
    outcome.removed().forEach(file -> buildContext.refresh(file.toFile()));
    if (outcome.compiled() > 0) {
      buildContext.refresh(outputDirectory());
    }
    outcome
        .warnings()
        .forEach((file, messages) -> messages.forEach(message -> show(file, message)));
    if (fatalWarnings && !outcome.warnings().isEmpty()) {
      throw new MojoFailureException("There are warnings, and fatalWarnings is set");
    }
  }

  private void show(Path file, Message message) {
    int severity = message.error() ? BuildContext.SEVERITY_ERROR : BuildContext.SEVERITY_WARNING;
    buildContext.addMessage(
        file.toFile(), message.line(), message.column(), message.text(), severity, null);
  }
}
