package dev.cpwl.compiler.evaluators;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles a generated class against the JDK alone, and keeps its class files off the disk. */
final class MemoryJavac extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private static final List<String> OPTIONS = List.of("-proc:none", "-g:none");

  private final Map<String, ByteArrayOutputStream> classFiles = new HashMap<>();

  private MemoryJavac(StandardJavaFileManager files) throws IOException {
    super(files);
    files.setLocation(StandardLocation.CLASS_PATH, List.of());
  }

  /** The class, in a loader of its own: it is unloaded once nothing refers to it. */
  static Class<?> load(String qualifiedName, String source) throws ClassNotFoundException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (MemoryJavac files =
        new MemoryJavac(javac.getStandardFileManager(null, Locale.ROOT, null))) {
      StringWriter messages = new StringWriter();
      List<JavaFileObject> units = List.of(sourceFile(qualifiedName, source));
      if (!javac.getTask(messages, files, null, OPTIONS, null, units).call()) {
        throw new IllegalStateException("javac refused the generated class: " + messages);
      }
      return new Loader(files.classFiles).loadClass(qualifiedName);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static JavaFileObject sourceFile(String name, String source) {
    return new SimpleJavaFileObject(
        uri(name, JavaFileObject.Kind.SOURCE), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source;
      }
    };
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return new SimpleJavaFileObject(uri(name, kind), kind) {
      @Override
      public OutputStream openOutputStream() {
        return classFiles.computeIfAbsent(name, key -> new ByteArrayOutputStream());
      }
    };
  }

  private static URI uri(String name, JavaFileObject.Kind kind) {
    return URI.create("memory:///" + name.replace('.', '/') + kind.extension);
  }

  private static final class Loader extends ClassLoader {
    private final Map<String, ByteArrayOutputStream> classFiles;

    Loader(Map<String, ByteArrayOutputStream> classFiles) {
      super("cpwl", getPlatformClassLoader());
      this.classFiles = classFiles;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      ByteArrayOutputStream classFile = classFiles.remove(name);
      if (classFile == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, classFile.toByteArray(), 0, classFile.size());
    }
  }
}
