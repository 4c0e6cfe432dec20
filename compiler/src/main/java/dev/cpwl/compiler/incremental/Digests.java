package dev.cpwl.compiler.incremental;

import dev.cpwl.check.Rejection;
import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.parser.Parser;
import dev.cpwl.synthesis.Synthesis;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fingerprints of contents. Times would miss a file that was restored, or changed within a tick.
 */
final class Digests {
  /** The digest of a file that cannot be read. Compiling the file will say why. */
  private static final String UNREADABLE = "unreadable";

  private Digests() {}

  /**
   * That of the jars which decide the output. Two snapshots share a version, but not their jars.
   */
  static String ofCompiler() {
    return of(
        Stream.of(
                Diagnostic.class,
                Parser.class,
                Synthesis.class,
                Rejection.class,
                CodeOptions.class,
                CpwlCompiler.class)
            .map(Digests::ofJar)
            .collect(Collectors.joining()));
  }

  private static String ofJar(Class<?> member) {
    try {
      return of(Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
    } catch (URISyntaxException failure) {
      throw new IllegalStateException("cannot find the jar of " + member, failure);
    }
  }

  static String of(String text) {
    return HexFormat.of().formatHex(sha256().digest(text.getBytes(StandardCharsets.UTF_8)));
  }

  static String of(Path file) {
    try (DigestInputStream stream = new DigestInputStream(Files.newInputStream(file), sha256())) {
      stream.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(stream.getMessageDigest().digest());
    } catch (IOException failure) {
      return UNREADABLE;
    }
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every Java platform has SHA-256", impossible);
    }
  }
}
