package dev.cpwl.tests.differential;

import dev.cpwl.model.Form;
import dev.cpwl.model.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the differential tests on many more programs than a build has time for: {@code Campaign
 * FIRST_SEED COUNT}. Every 200th sound program also goes through javac.
 *
 * <p>Failures are grouped by the words of their message, and the shortest program of each group is
 * shown. Most programs are tiny, so that is as good as shrinking.
 */
public final class Campaign {
  private static final int THROUGH_JAVAC = 200;
  private static final int PROGRESS = 1000;

  private final Map<String, Integer> shortest = new HashMap<>();
  private int sound;
  private int compiled;
  private int failures;

  private Campaign() {}

  public static void main(String[] arguments) {
    long first = Long.parseLong(arguments[0]);
    long count = Long.parseLong(arguments[1]);
    Campaign campaign = new Campaign();
    for (long done = 1; done <= count; done++) {
      campaign.run(first + done - 1);
      if (done % PROGRESS == 0 || done == count) {
        System.out.println(
            done
                + " programs, "
                + campaign.compiled
                + " through javac, "
                + campaign.failures
                + " failures");
      }
    }
    System.exit(campaign.failures == 0 ? 0 : 1);
  }

  private void run(long seed) {
    Dice dice = new Dice(~seed);
    Sample.Kind kind =
        dice.oneIn(4) ? Sample.Kind.EXPRESSION : dice.pick(List.of(Sample.Kind.values()));
    int size = dice.between(1, dice.oneIn(20) ? 6 : 3);
    Sample sample = kind.draw(seed, size);
    try {
      Oracle oracle = new Oracle(sample);
      oracle.check(dice.pick(List.of(Form.values())));
      if (sample.refusal().isEmpty() && ++sound % THROUGH_JAVAC == 0) {
        compiled++;
        oracle.checkClass(dice.pick(List.of(Method.values())), dice.pick(List.of(Form.values())));
      }
    } catch (AssertionError | RuntimeException failure) {
      failures++;
      String words = failure.toString().replaceAll("[^A-Za-z]+", " ");
      String group = kind + words.substring(0, Math.min(words.length(), 100));
      if (sample.text().length() < shortest.getOrDefault(group, Integer.MAX_VALUE)) {
        shortest.put(group, sample.text().length());
        System.out.println(
            "== " + kind + ", seed " + seed + ", size " + size + "\n" + sample.text());
        failure.printStackTrace(System.out);
      }
    }
  }
}
