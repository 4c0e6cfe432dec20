package dev.cpwl.mavenplugin;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * One goal of one of the pom's executions of this plugin. Maven configures only the goal that is
 * running, so the others are read from the effective pom, where each has the plugin's configuration
 * merged into its own.
 */
record PomExecution(MavenProject project, PluginExecution execution, String goal) {
  /** Those that are bound to a phase, in the pom's order. */
  static List<PomExecution> all(MavenProject project, MojoExecution running) {
    return Stream.ofNullable(project.getPlugin(running.getPlugin().getKey()))
        .flatMap(plugin -> plugin.getExecutions().stream())
        .filter(execution -> !"none".equals(execution.getPhase()))
        .flatMap(
            execution ->
                execution.getGoals().stream()
                    .filter(goal -> goal.startsWith("generate"))
                    .map(goal -> new PomExecution(project, execution, goal)))
        .toList();
  }

  boolean is(MojoExecution running) {
    return execution.getId().equals(running.getExecutionId()) && goal.equals(running.getGoal());
  }

  Path sourceDirectory() {
    return path("sourceDirectory", isForTests() ? "src/test/cpwl" : "src/main/cpwl");
  }

  Path outputDirectory() {
    String folder = isForTests() ? "/generated-test-sources/cpwl" : "/generated-sources/cpwl";
    return path("outputDirectory", project.getBuild().getDirectory() + folder);
  }

  Set<String> constants() {
    return children("constants").map(Xpp3Dom::getName).collect(Collectors.toSet());
  }

  /** The items of a list, such as {@code includes}. */
  List<String> list(String parameter) {
    return children(parameter).flatMap(item -> Stream.ofNullable(item.getValue())).toList();
  }

  private boolean isForTests() {
    return goal.equals("generate-test");
  }

  private Path path(String parameter, String standard) {
    String path = element(parameter).map(Xpp3Dom::getValue).orElse(standard);
    return project.getBasedir().toPath().resolve(path).normalize();
  }

  private Stream<Xpp3Dom> children(String parameter) {
    return element(parameter).stream().flatMap(element -> Stream.of(element.getChildren()));
  }

  private Optional<Xpp3Dom> element(String parameter) {
    return Optional.ofNullable((Xpp3Dom) execution.getConfiguration())
        .map(configuration -> configuration.getChild(parameter));
  }
}
