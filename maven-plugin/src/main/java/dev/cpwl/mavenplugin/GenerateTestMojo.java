package dev.cpwl.mavenplugin;

import java.io.File;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Compiles .cpwl files to Java classes, and adds them to the project's test sources. */
@Mojo(
    name = "generate-test",
    defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields
public final class GenerateTestMojo extends CpwlMojo {
  /** The folder of the .cpwl files. */
  @Parameter(defaultValue = "${project.basedir}/src/test/cpwl")
  private File sourceDirectory;

  /** The test source root that the classes are written into. */
  @Parameter(defaultValue = "${project.build.directory}/generated-test-sources/cpwl")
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
    return project.getBuild().getTestOutputDirectory();
  }

  @Override
  void register(MavenProject project, String sourceRoot) {
    project.addTestCompileSourceRoot(sourceRoot);
  }
}
