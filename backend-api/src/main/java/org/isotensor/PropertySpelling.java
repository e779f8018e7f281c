package org.isotensor;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Warns of a property that was nearly one of ours, and would otherwise be ignored in silence. */
final class PropertySpelling {
  private static final List<String> KNOWN =
      List.of(
          "isotensor.backend",
          "isotensor.maxBytes",
          "isotensor.reproducible",
          "isotensor.sampler",
          "isotensor.seed",
          "isotensor.threads");

  private static final int MOST_SLIPS = 2;

  /** Options are read whenever a backend opens, and one warning is enough. */
  private static final Set<String> reported = ConcurrentHashMap.newKeySet();

  private PropertySpelling() {}

  static void check(String name) {
    if (KNOWN.contains(name)) {
      return;
    }
    KNOWN.stream()
        .filter(known -> Math.abs(known.length() - name.length()) <= MOST_SLIPS)
        .min(Comparator.comparingInt(known -> slips(name, known)))
        .filter(meant -> slips(name, meant) <= MOST_SLIPS && reported.add(name))
        .ifPresent(
            meant ->
                System.getLogger("org.isotensor")
                    .log(
                        System.Logger.Level.WARNING,
                        "The property " + name + " has no effect. Did you mean " + meant + "?"));
  }

  /** Counts the characters to insert, delete or replace, whatever their case. */
  private static int slips(String given, String known) {
    String a = given.toLowerCase(Locale.ROOT);
    String b = known.toLowerCase(Locale.ROOT);
    int[][] slips = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        slips[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    Math.min(slips[i - 1][j], slips[i][j - 1]) + 1,
                    slips[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
      }
    }
    return slips[a.length()][b.length()];
  }
}
