package org.isotensor.internal.shape;

/** Lists of axes, as strings with one character for each. Results keep the first list's order. */
public final class Labels {
  /** Those that a user may write, in the order of an implicit output. */
  public static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  /** An axis of length 1 whose label has another length in another operand. */
  public static final String BROADCAST = "_";

  /** The axes of an ellipsis, by their distance from its end. */
  static final String ELLIPSIS = "76543210";

  /** Few enough for the bits of a long. */
  static final String ALL = LETTERS + ELLIPSIS + BROADCAST;

  private Labels() {}

  public static boolean has(String labels, char label) {
    return labels.indexOf(label) >= 0;
  }

  public static String common(String labels, String others) {
    return filter(labels, others, true);
  }

  public static String without(String labels, String others) {
    return filter(labels, others, false);
  }

  /** Returns where the run of labels among {@code others} that starts at {@code from} ends. */
  public static int endOfRun(String labels, int from, String others) {
    int end = from;
    while (end < labels.length() && has(others, labels.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Returns the labels of the last {@code count} axes of an ellipsis. */
  public static String ellipsis(int count) {
    return ELLIPSIS.substring(ELLIPSIS.length() - count);
  }

  /** Returns a set of labels, with a bit for each. */
  static long bits(String labels) {
    long bits = 0;
    for (int i = 0; i < labels.length(); i++) {
      bits |= 1L << number(labels.charAt(i));
    }
    return bits;
  }

  static int number(char label) {
    return ALL.indexOf(label);
  }

  private static String filter(String labels, String others, boolean keepsCommon) {
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < labels.length(); i++) {
      if (has(others, labels.charAt(i)) == keepsCommon) {
        kept.append(labels.charAt(i));
      }
    }
    return kept.toString();
  }
}
