package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final long before = System.nanoTime();
  private final ProgressBar bar = new ProgressBar(screen);

  private String shown() {
    return screen.toString(StandardCharsets.UTF_8);
  }

  private void drawLater() {
    bar.draw(System.nanoTime() + Duration.ofSeconds(2).toNanos());
  }

  @Test
  void appearsOnlyAfterTwoSeconds() {
    bar.advanced("proving", 1, 4);

    bar.draw(before + Duration.ofMillis(1999).toNanos());
    assertThat(shown()).isEmpty();

    drawLater();
    assertThat(shown()).startsWith("\r[#####               ] proving: 25%, ");
  }

  @Test
  void isErasedBeforeOtherText() throws IOException {
    drawLater();
    String line = shown();

    bar.makeWayFor(screen).write("text".getBytes(StandardCharsets.UTF_8));

    assertThat(shown()).isEqualTo(line + "\r" + " ".repeat(line.length() - 1) + "\rtext");
  }

  @Test
  void staysAwayOnceStopped() {
    bar.stop();
    drawLater();

    assertThat(shown()).isEmpty();
  }
}
