package dev.cpwl.gradle;

import org.gradle.api.GradleException;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.SourceDirectorySet;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.plugins.ide.idea.IdeaPlugin;
import org.gradle.util.GradleVersion;

/**
 * Gives each source set a folder of .cpwl files, options, and a task that adds their classes to its
 * Java.
 */
public final class CpwlPlugin implements Plugin<Project> {
  private static final String NAME = "cpwl";

  /** The first that runs on Java 17, by Gradle's compatibility matrix. */
  private static final GradleVersion LEAST_GRADLE = GradleVersion.version("7.3");

  @Override
  public void apply(Project project) {
    requireSupported(GradleVersion.current());
    project.getPluginManager().apply(JavaPlugin.class);
    CpwlExtension options = project.getExtensions().create(NAME, CpwlExtension.class);
    ConfigurableFileCollection allSources = project.files();
    project
        .getExtensions()
        .getByType(SourceSetContainer.class)
        .all(set -> extend(project, set, options, allSources));
  }

  static void requireSupported(GradleVersion version) {
    if (version.getBaseVersion().compareTo(LEAST_GRADLE) < 0) {
      throw new GradleException(
          "The cpwl plugin needs " + LEAST_GRADLE + " or later, and this is " + version);
    }
  }

  private static void extend(
      Project project,
      SourceSet set,
      CpwlExtension projectOptions,
      ConfigurableFileCollection allSources) {
    SourceDirectorySet sources =
        project.getObjects().sourceDirectorySet(NAME, set.getName() + " cpwl source");
    sources.srcDir("src/" + set.getName() + "/cpwl");
    sources.getFilter().include("**/*.cpwl");
    set.getExtensions().add(SourceDirectorySet.class, NAME, sources);
    set.getAllSource().source(sources);
    allSources.from(sources);
    CpwlExtension options = project.getObjects().newInstance(CpwlExtension.class);
    set.getExtensions().add(CpwlExtension.class, "cpwlOptions", options);

    DirectoryProperty build = project.getLayout().getBuildDirectory();
    TaskProvider<GenerateCpwl> generate =
        project
            .getTasks()
            .register(
                set.getTaskName("generate", "Cpwl"),
                GenerateCpwl.class,
                task -> {
                  task.setDescription("Compiles the " + set.getName() + " .cpwl files to Java.");
                  task.getSources().from(sources);
                  task.getOptions().convention(options);
                  task.getProjectOptions().set(projectOptions);
                  task.getProjectSources().from(allSources);
                  task.getOutputDirectory()
                      .convention(build.dir("generated/sources/cpwl/java/" + set.getName()));
                  task.getLedger().convention(build.file("cpwl/" + set.getName() + ".json"));
                });
    set.getJava().srcDir(generate.flatMap(GenerateCpwl::getOutputDirectory));
    project.afterEvaluate(evaluated -> markAsGenerated(evaluated, generate));
  }

  /** An IDE that imports the build applies the idea plugin itself, after the script has run. */
  private static void markAsGenerated(Project project, TaskProvider<GenerateCpwl> generate) {
    project
        .getPlugins()
        .withType(
            IdeaPlugin.class,
            idea ->
                idea.getModel()
                    .getModule()
                    .getGeneratedSourceDirs()
                    .add(generate.get().getOutputDirectory().get().getAsFile()));
  }
}
