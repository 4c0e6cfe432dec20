package dev.cpwl.compiler;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.model.Form;
import dev.cpwl.model.Method;
import dev.cpwl.model.Progress;
import dev.cpwl.synthesis.Settings;
import java.time.Duration;
import java.util.Optional;

/** The choices of a {@link CpwlCompiler}. It changes only fresh copies, before it shares them. */
final class Options {
  Method method = Settings.DEFAULT.method();
  int maxPieces = Settings.DEFAULT.maxPieces();
  int maxNeurons = Settings.DEFAULT.maxNeurons();
  Optional<Duration> timeLimit = Settings.DEFAULT.timeLimit();
  int threads = Settings.DEFAULT.threads();
  Progress progress = Settings.DEFAULT.progress();
  Form form = CodeOptions.DEFAULT.form();
  Optional<String> packageName = Optional.empty();
  boolean singlePrecision;
  boolean jacobian;
  boolean evaluatorField;

  Options copy() {
    Options copy = new Options();
    copy.method = method;
    copy.maxPieces = maxPieces;
    copy.maxNeurons = maxNeurons;
    copy.timeLimit = timeLimit;
    copy.threads = threads;
    copy.progress = progress;
    copy.form = form;
    copy.packageName = packageName;
    copy.singlePrecision = singlePrecision;
    copy.jacobian = jacobian;
    copy.evaluatorField = evaluatorField;
    return copy;
  }

  Settings settings() {
    return new Settings(method, maxPieces, maxNeurons, timeLimit, threads, progress);
  }

  CodeOptions code() {
    return new CodeOptions(form, packageName, singlePrecision, jacobian, evaluatorField);
  }
}
