package org.isotensor.internal.shape;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Shape;

/** A contraction's {@link Labels}: those of each operand and of the result, and their lengths. */
public final class Subscripts {
  private final long[] lengths = new long[Labels.ALL.length()];
  private final List<String> inputs = new ArrayList<>();
  private final String output;

  /** Takes a label for each axis. Each label has one length, apart from 1. */
  public Subscripts(List<String> labels, List<Shape> shapes, String output) {
    this.output = output;
    Arrays.fill(lengths, 1);
    for (int operand = 0; operand < shapes.size(); operand++) {
      Shape shape = shapes.get(operand);
      for (int axis = 0; axis < shape.rank(); axis++) {
        if (shape.dim(axis) != 1) {
          lengths[Labels.number(labels.get(operand).charAt(axis))] = shape.dim(axis);
        }
      }
    }
    for (int operand = 0; operand < shapes.size(); operand++) {
      inputs.add(markingBroadcasts(labels.get(operand), shapes.get(operand)));
    }
  }

  /** Returns the labels of an operand, in which {@link Labels#BROADCAST} replaces those that do. */
  public String input(int operand) {
    return inputs.get(operand);
  }

  public String output() {
    return output;
  }

  /** Returns the labels that neither the output nor another operand has. */
  public String onlyIn(int operand) {
    String own = Labels.without(input(operand), output + Labels.BROADCAST);
    for (int other = 0; other < inputs.size() && !own.isEmpty(); other++) {
      own = other == operand ? own : Labels.without(own, input(other));
    }
    return own;
  }

  public long length(char label) {
    return lengths[Labels.number(label)];
  }

  public long[] dims(String labels) {
    long[] dims = new long[labels.length()];
    Arrays.setAll(dims, axis -> length(labels.charAt(axis)));
    return dims;
  }

  /** Returns the length of the axis that some labels of one tensor merge into. */
  public long size(String labels) {
    long size = 1;
    for (int i = 0; i < labels.length(); i++) {
      size *= length(labels.charAt(i));
    }
    return size;
  }

  /** As {@link #size(String)}, for a set of labels that may be too large for any tensor. */
  double size(long bits) {
    double size = 1;
    for (long rest = bits; rest != 0; rest &= rest - 1) {
      size *= (double) lengths[Long.numberOfTrailingZeros(rest)];
    }
    return size;
  }

  /** Leaves out the labels of length 1, which do not affect where an element lies. */
  public String longerThanOne(String labels) {
    StringBuilder kept = new StringBuilder();
    for (int i = 0; i < labels.length(); i++) {
      if (length(labels.charAt(i)) > 1) {
        kept.append(labels.charAt(i));
      }
    }
    return kept.toString();
  }

  private String markingBroadcasts(String labels, Shape shape) {
    char[] marked = labels.toCharArray();
    for (int axis = 0; axis < marked.length; axis++) {
      if (shape.dim(axis) != length(marked[axis])) {
        marked[axis] = Labels.BROADCAST.charAt(0);
      }
    }
    return new String(marked);
  }
}
