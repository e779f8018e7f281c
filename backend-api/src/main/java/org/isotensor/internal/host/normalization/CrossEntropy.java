package org.isotensor.internal.host.normalization;

import static org.isotensor.spi.BinaryOp.MUL;
import static org.isotensor.spi.BinaryOp.SUB;

import java.util.Arrays;
import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.ScalarOperandLoops;
import org.isotensor.internal.host.reduction.Reduction;
import org.isotensor.internal.parallel.Workers;

/**
 * The loss {@code -sum(t * logSoftmax(x))} of each line of logits x, where t comes from the {@link
 * Targets}, and its gradient. Each finds the softmax anew, so nothing is kept between the two.
 */
public record CrossEntropy(Workers workers, Elements logits, Axis axis, Targets targets) {
  public void losses(Elements result) {
    int[] labels = targets.labels();
    forEachPanel(
        panel -> {
          double[] losses =
              labels != null && targets.smoothing() == 0
                  ? atLabels(panel, new PanelLabels(panel, labels))
                  : overAllClasses(panel);
          for (int line = 0; labels != null && line < losses.length; line++) {
            losses[line] = labels[panel.firstLine() + line] < 0 ? 0 : losses[line];
          }
          result.widened().write(panel.firstLine(), losses, 0, losses.length);
        });
  }

  /** Gives {@code (softmax(x) * sum(t) - t) * upstream}. */
  public void gradient(Elements upstream, Elements result) {
    int[] labels = targets.labels();
    forEachPanel(
        panel -> {
          Elements found = Softmax.of(panel, logits, /* log= */ false);
          Elements g = panel.linesOf(upstream);
          if (labels != null
              && targets.arePlain()
              && axis.inner() == 1
              && found.array() instanceof float[] rows
              && g.array() instanceof float[] factors) {
            inPlace(rows, factors, new PanelLabels(panel, labels));
            panel.store(found, result);
          } else {
            Elements gradient = panel.withLines(MUL, difference(panel, found), g);
            panel.store(
                labels == null ? gradient : new PanelLabels(panel, labels).blanked(gradient),
                result);
          }
        });
  }

  private Elements difference(Panel panel, Elements found) {
    Elements wanted = targets.of(panel, logits.dtype());
    return BinaryLoops.view(
        SUB,
        targets.addUpToOne()
            ? found
            : panel.withLines(MUL, found, panel.reduce(Reduction.SUM, wanted)),
        wanted);
  }

  /** Gives the same bits in the usual case, where only one element of a row has a target. */
  private void inPlace(float[] rows, float[] upstream, PanelLabels labels) {
    for (int line = 0; line < labels.panel().own().lines(); line++) {
      int start = line * axis.length();
      int end = start + axis.length();
      if (labels.of(line) < 0) {
        Arrays.fill(rows, start, end, 0);
      } else {
        rows[start + labels.of(line)] -= 1;
        ScalarOperandLoops.multiply(rows, upstream[line], rows, start, end);
      }
    }
  }

  /** Leaves out the other classes, so that one of -inf does not give 0 times infinity. */
  private double[] atLabels(Panel panel, PanelLabels labels) {
    Axis own = panel.own();
    Elements all = panel.kept(logarithms(panel)).widened();
    double[] losses = new double[own.lines()];
    for (int line = 0; line < losses.length; line++) {
      int label = labels.of(line);
      if (label >= 0) {
        all.read(own.offset(line / own.inner(), label) + line % own.inner(), losses, line, 1);
        losses[line] = 0 - losses[line] * targets.weightOf(label);
      }
    }
    return losses;
  }

  private double[] overAllClasses(Panel panel) {
    Elements terms = BinaryLoops.view(MUL, targets.of(panel, logits.dtype()), logarithms(panel));
    double[] losses = new double[panel.own().lines()];
    panel.reduce(Reduction.SUM, terms).widened().read(0, losses, 0, losses.length);
    for (int line = 0; line < losses.length; line++) {
      losses[line] = 0 - losses[line];
    }
    return losses;
  }

  private void forEachPanel(Consumer<Panel> action) {
    Panel.forEach(workers, logits.dtype(), axis, action);
  }

  private Elements logarithms(Panel panel) {
    return Softmax.of(panel, logits, /* log= */ true);
  }
}
