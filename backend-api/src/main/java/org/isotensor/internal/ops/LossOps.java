package org.isotensor.internal.ops;

import static org.isotensor.internal.ops.CrossEntropy.OP;
import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.List;
import org.isotensor.CrossEntropyOptions;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.internal.transfer.Downloads;
import org.jspecify.annotations.Nullable;

/** The losses. */
public interface LossOps extends Tensor {
  Operation CROSS_ENTROPY = Operation.of(OP, FLOATS, x -> sample().losses(List.of(x)));

  Operation CROSS_ENTROPY_GRADIENT =
      Operation.of(OP + "Gradient", FLOATS, x -> sample().gradient(x.sum(3), List.of(x)));

  private static CrossEntropy sample() {
    return new CrossEntropy(Shape.of(8, 2, 1), Shape.of(8), new int[8], 0, new double[0]);
  }

  @Override
  default Tensor crossEntropy(Tensor targets) {
    return crossEntropy(targets, CrossEntropyOptions.defaults());
  }

  @Override
  default Tensor crossEntropy(Tensor targets, CrossEntropyOptions options) {
    Value x = CROSS_ENTROPY.receiver(this);
    Value given = x.core.own(OP, "targets", targets);
    int preferred = shape().rank() > 1 ? 1 : 0;
    int axis =
        Checks.axis(
            OP, shape(), Checks.notNull(OP, "options", options).classAxis().orElse(preferred));
    long classes = shape().dim(axis);
    if (classes == 0) {
      throw Checks.invalid(OP, "the tensor's shape", shape(), "a class on axis " + axis);
    }
    Shape result = Shapes.splice(OP, shape(), axis, axis + 1);
    checkTargets(given, axis, result);
    double[] weights = weights(options, classes);
    int[] labels =
        given.dtype().isInteger() ? labels(given, classes, options.ignoredLabel()) : null;
    List<Tensor> inputs = labels != null ? List.of(x) : List.of(x, given);
    CrossEntropy call =
        new CrossEntropy(
            Shapes.around(shape(), axis), result, labels, options.smoothing(), weights);
    return Narrow.compose(
        OP,
        inputs,
        wide -> {
          Tensor losses = result.size() > 0 ? call.losses(wide) : none(result, wide);
          return switch (options.reduction()) {
            case MEAN -> losses.sum().div(totalWeight(labels, weights, result.size()));
            case SUM -> losses.sum();
            case NONE -> losses;
          };
        });
  }

  private void checkTargets(Value targets, int axis, Shape ofLabels) {
    boolean areLabels = targets.dtype().isInteger();
    if (!areLabels && targets.dtype() != dtype()) {
      throw Checks.invalid(
          OP,
          "the dtype of targets",
          targets.dtype(),
          "an integer dtype for labels, or " + dtype() + " for probabilities; use cast");
    }
    if (!targets.shape().equals(areLabels ? ofLabels : shape())) {
      throw Checks.invalid(
          OP,
          "the shape of targets",
          targets.shape(),
          areLabels
              ? "%s, for labels of the logits %s with the classes on axis %d; see withClassAxis"
                  .formatted(ofLabels, shape(), axis)
              : shape() + " for probabilities; labels must be integers");
    }
  }

  private static double[] weights(CrossEntropyOptions options, long classes) {
    List<Double> weights = options.classWeights();
    if (!weights.isEmpty() && weights.size() != classes) {
      throw Checks.invalid(
          OP, "the number of class weights", weights.size(), classes + ", one for each class");
    }
    return weights.stream().mapToDouble(Double::doubleValue).toArray();
  }

  /** Returns the labels, with -1 for the ignored one. */
  private static int[] labels(Value targets, long classes, long ignored) {
    int[] labels = targets.core.allocating(OP, () -> new int[(int) targets.shape().size()]);
    Downloads.forEachInteger(
        OP,
        targets,
        (i, label) -> {
          if (label != ignored && (label < 0 || label >= classes)) {
            throw Checks.invalid(
                OP,
                "element " + i + " of targets",
                label,
                "a class from 0 to " + (classes - 1) + ", or the ignored label " + ignored);
          }
          labels[i] = label == ignored ? -1 : (int) label;
        });
    return labels;
  }

  private static double totalWeight(int @Nullable [] labels, double[] weights, long count) {
    if (labels == null) {
      return (double) count;
    }
    double total = 0;
    for (int label : labels) {
      total += label < 0 ? 0 : weights.length == 0 ? 1 : weights[label];
    }
    return total;
  }

  /** Returns empty losses, which a tape follows if it follows any input. */
  private static Tensor none(Shape result, List<Tensor> inputs) {
    Value x = Value.of(inputs.get(0));
    Value losses = Constants.zeros(x.core, OP, x.dtype(), result);
    inputs.forEach(losses::flatIn);
    return losses;
  }
}
