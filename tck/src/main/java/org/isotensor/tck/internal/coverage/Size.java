package org.isotensor.tck.internal.coverage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A length for each axis of a {@link Form}.
 *
 * @param axes one letter for each axis
 */
record Size(String axes, List<Integer> lengths) {
  /** Reads lengths such as {@code 2x3x4}. */
  static Size parse(String axes, String text) {
    return new Size(axes, Stream.of(text.split("x", -1)).map(Integer::valueOf).toList());
  }

  Stream<Character> letters() {
    return axes.chars().mapToObj(letter -> (char) letter);
  }

  int length(char axis) {
    return lengths.get(axes.indexOf(axis));
  }

  /** Returns the length of the first axis. */
  int outer() {
    return lengths.get(0);
  }

  /** Spells out a shape such as {@code oc33}, in which a digit is a length of its own. */
  int[] dims(String pattern) {
    return pattern.chars().map(c -> Character.isDigit(c) ? c - '0' : length((char) c)).toArray();
  }

  Size with(char axis, int length) {
    List<Integer> changed = new ArrayList<>(lengths);
    changed.set(axes.indexOf(axis), length);
    return new Size(axes, List.copyOf(changed));
  }

  Size times(char axis, int factor) {
    return with(axis, length(axis) * factor);
  }

  Size withOuter(int length) {
    return with(axes.charAt(0), length);
  }

  Size withAll(int length) {
    return new Size(axes, Collections.nCopies(lengths.size(), length));
  }
}
