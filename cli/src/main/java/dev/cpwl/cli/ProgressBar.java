package dev.cpwl.cli;

import dev.cpwl.model.Progress;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;

/**
 * One line that is redrawn in place. It appears once the command has been silent for two seconds,
 * and is erased before anything else is written. A clock drives it, so it also moves while a stage
 * has nothing to report.
 */
final class ProgressBar implements Progress {
  private static final Duration DELAY = Duration.ofSeconds(2);
  private static final Duration FRAME = Duration.ofMillis(200);
  private static final int BAR_WIDTH = 20;
  private static final int STAGE_WIDTH = 36;

  private final PrintStream screen;
  private final Timer timer = new Timer("cpwl-progress", true);
  private final long started = System.nanoTime();
  private volatile State state = new State("working", 0, 0);
  private long silentSince = started;
  private int drawn;
  private boolean stopped;

  private record State(String stage, long done, long total) {}

  ProgressBar(OutputStream screen) {
    this.screen = new PrintStream(screen, false, StandardCharsets.UTF_8);
  }

  @Override
  public void advanced(String stage, long done, long total) {
    state = new State(stage, done, total);
  }

  /** Tells of a stage whose length is not known. */
  void begin(String stage) {
    advanced(stage, 0, 0);
  }

  void start() {
    TimerTask frame =
        new TimerTask() {
          @Override
          public void run() {
            try {
              draw(System.nanoTime());
            } catch (OutOfMemoryError reportedByTheCommand) {
              cancel();
            }
          }
        };
    timer.schedule(frame, DELAY.toMillis(), FRAME.toMillis());
  }

  synchronized void stop() {
    stopped = true;
    timer.cancel();
    erase();
  }

  /** A stream to the same screen, whose text never runs into the bar. */
  OutputStream makeWayFor(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        synchronized (ProgressBar.this) {
          erase();
          silentSince = System.nanoTime();
          out.write(bytes, offset, length);
        }
      }
    };
  }

  /** Draws the frame for a reading of {@link System#nanoTime}. */
  synchronized void draw(long now) {
    if (!stopped && now - silentSince >= DELAY.toNanos()) {
      String line = line(state, Duration.ofNanos(now - started));
      screen.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
      screen.flush();
      drawn = line.length();
    }
  }

  private void erase() {
    if (drawn > 0) {
      screen.print("\r" + " ".repeat(drawn) + "\r");
      screen.flush();
      drawn = 0;
    }
  }

  private static String line(State state, Duration elapsed) {
    String bar;
    String count;
    if (state.total() > 0) {
      double share = Math.min(1, (double) state.done() / state.total());
      bar = "#".repeat((int) (share * BAR_WIDTH));
      count = (int) (share * 100) + "%, ";
    } else {
      bar = " ".repeat((int) (elapsed.dividedBy(FRAME) % (BAR_WIDTH - 2))) + "###";
      count = state.done() > 0 ? state.done() + ", " : "";
    }
    String layout = "[%-" + BAR_WIDTH + "s] %." + STAGE_WIDTH + "s: %s%d s";
    return String.format(Locale.ROOT, layout, bar, state.stage(), count, elapsed.toSeconds());
  }
}
