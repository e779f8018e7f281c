package org.isotensor;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Checks an option that has one value for all spatial axes, or one for each. */
final class AxisValues {
  private static final int MOST_AXES = 3;

  private AxisValues() {}

  static List<Integer> checked(String options, String name, int[] values, int least) {
    String subject = options + ": " + name + " is ";
    List<Integer> list =
        Arrays.stream(Objects.requireNonNull(values, subject + "null")).boxed().toList();
    if (list.isEmpty() || list.size() > MOST_AXES) {
      throw new IllegalArgumentException(subject + list + ", expected 1 to 3 values");
    }
    for (int value : list) {
      if (value < least) {
        throw new IllegalArgumentException(subject + value + ", expected " + least + " or more");
      }
    }
    return list;
  }
}
