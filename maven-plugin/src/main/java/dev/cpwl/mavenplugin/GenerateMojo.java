package dev.cpwl.mavenplugin;

import java.io.File;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Compiles .cpwl files to Java classes, and adds them to the project's sources. */
@Mojo(name = "generate", defaultPhase = LifecyclePhase.GENERATE_SOURCES, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields
public final class GenerateMojo extends CpwlMojo {
  /** The folder of the .cpwl files. */
  @Parameter(defaultValue = "${project.basedir}/src/main/cpwl")
  private File sourceDirectory;

  /** The source root that the classes are written into. */
  @Parameter(defaultValue = "${project.build.directory}/generated-sources/cpwl")
  private File outputDirectory;

  @Override
  File sourceDirectory() {
    return sourceDirectory;
  }

  @Override
  File outputDirectory() {
    return outputDirectory;
  }

  @Override
  String classesDirectory(MavenProject project) {
    return project.getBuild().getOutputDirectory();
  }

  @Override
  void register(MavenProject project, String sourceRoot) {
    project.addCompileSourceRoot(sourceRoot);
  }
}
