package org.isotensor.internal.shape;

import static org.isotensor.internal.shape.Equation.DOT;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.Shape;

/** Holds an {@link Equation} to the shapes of its operands. */
public final class Einsum {
  private final Equation equation;
  private final List<Shape> shapes;

  /** A label for each axis of each operand. */
  private final List<String> inputs = new ArrayList<>();

  private Einsum(Equation equation, List<Shape> shapes) {
    this.equation = equation;
    this.shapes = shapes;
  }

  public static Subscripts subscripts(String equation, List<Shape> shapes) {
    return new Einsum(Equation.parse(equation), shapes).subscripts();
  }

  private Subscripts subscripts() {
    if (shapes.size() != equation.inputs().size()) {
      throw equation.invalid(
          "the number of operands is " + shapes.size(),
          equation.inputs().size() + ", one for each term");
    }
    for (int operand = 0; operand < shapes.size(); operand++) {
      inputs.add(labelsOf(operand));
    }
    checkLengths();
    String output = output();
    if (output.length() > Shape.MAX_RANK) {
      throw equation.invalid(
          "the output has " + output.length() + " axes", "at most " + Shape.MAX_RANK);
    }
    return new Subscripts(inputs, shapes, output);
  }

  private String labelsOf(int operand) {
    String term = equation.inputs().get(operand);
    boolean hasEllipsis = term.contains(DOT);
    int letters = term.length() - (hasEllipsis ? 1 : 0);
    int unnamed = shapes.get(operand).rank() - letters;
    if (unnamed < 0 || (unnamed > 0 && !hasEllipsis)) {
      throw equation.invalid(
          "operand " + operand + " has the shape " + shapes.get(operand),
          "rank " + letters + (hasEllipsis ? " or more" : "") + " for " + Equation.quoted(term));
    }
    return term.replace(DOT, Labels.ellipsis(unnamed));
  }

  private void checkLengths() {
    // For each label, one more than the last operand in which it does not broadcast.
    int[] seenIn = new int[Labels.ALL.length()];
    for (int operand = 0; operand < inputs.size(); operand++) {
      String labels = inputs.get(operand);
      for (int axis = 0; axis < labels.length(); axis++) {
        char label = labels.charAt(axis);
        long length = shapes.get(operand).dim(axis);
        if (length != lengthIn(operand, label)) {
          throw equation.invalid(
              describe(label) + " has " + where(operand, label) + " and also " + length,
              "equal lengths for a diagonal");
        }
        if (length != 1) {
          int earlier = seenIn[Labels.number(label)] - 1;
          if (earlier >= 0 && length != lengthIn(earlier, label)) {
            throw equation.invalid(
                describe(label) + " has " + where(earlier, label) + " and " + where(operand, label),
                "equal lengths or 1");
          }
          seenIn[Labels.number(label)] = operand + 1;
        }
      }
    }
  }

  private long lengthIn(int operand, char label) {
    return shapes.get(operand).dim(inputs.get(operand).indexOf(label));
  }

  private String where(int operand, char label) {
    return "the length "
        + lengthIn(operand, label)
        + " in operand "
        + operand
        + " "
        + shapes.get(operand);
  }

  private static String describe(char label) {
    int place = Labels.ELLIPSIS.indexOf(label);
    return place < 0
        ? "label " + label
        : "axis " + (place - Labels.ELLIPSIS.length()) + " of the ellipsis";
  }

  private String output() {
    String all = String.join("", inputs);
    String ellipsis = Labels.common(Labels.ELLIPSIS, all);
    String written = equation.output();
    if (written == null) {
      StringBuilder once = new StringBuilder(ellipsis);
      for (char label : Labels.common(Labels.LETTERS, all).toCharArray()) {
        if (all.indexOf(label) == all.lastIndexOf(label)) {
          once.append(label);
        }
      }
      return once.toString();
    }
    if (!ellipsis.isEmpty() && !written.contains(DOT)) {
      throw equation.invalid(
          "the output has no ellipsis", "\"...\" in it, since that stands for axes of an operand");
    }
    String output = written.replace(DOT, ellipsis);
    for (int axis = 0; axis < output.length(); axis++) {
      char label = output.charAt(axis);
      if (!Labels.has(all, label)) {
        throw equation.invalid("the output has " + describe(label), "only labels of the operands");
      }
      if (output.indexOf(label) < axis) {
        throw equation.invalid("the output repeats " + describe(label), "each label at most once");
      }
    }
    return output;
  }
}
