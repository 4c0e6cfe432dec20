package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Internal;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  private static final Pattern OUR_TYPE = Pattern.compile("(dev\\.cpwl[a-z.]*)\\.[A-Z]");

  @Test
  void namesNoTypeOfAnInternalPackage() throws URISyntaxException, ClassNotFoundException {
    Path folder = Path.of(CpwlCompiler.class.getResource("CpwlCompiler.class").toURI()).getParent();
    Set<String> packages = new HashSet<>();
    for (String file : folder.toFile().list((parent, name) -> name.endsWith(".class"))) {
      Class<?> type = Class.forName("dev.cpwl.compiler." + file.replace(".class", ""));
      if (Modifier.isPublic(type.getModifiers())) {
        Stream.<Executable>concat(Stream.of(type.getConstructors()), Stream.of(type.getMethods()))
            .filter(member -> !member.isAnnotationPresent(Internal.class))
            .flatMap(member -> OUR_TYPE.matcher(member.toGenericString()).results())
            .forEach(match -> packages.add(match.group(1)));
      }
    }

    assertThat(packages)
        .containsExactlyInAnyOrder("dev.cpwl.compiler", "dev.cpwl.model", "dev.cpwl.runtime");
  }
}
