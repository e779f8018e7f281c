package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.isotensor.BatchNorm;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Fusion;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Norm;
import org.isotensor.spi.Norm.Kind;

/** Softmax and the normalizations. */
public interface NormalizationOps extends Tensor {
  Operation SOFTMAX = Operation.of("softmax", FLOATS, x -> x.reshape(2, 2, 4).softmax(1));

  @Override
  default Tensor softmax(int axis) {
    return alongAxis(SOFTMAX, axis, Kernels::softmax, /* log= */ false);
  }

  Operation LOG_SOFTMAX = Operation.of("logSoftmax", FLOATS, x -> x.reshape(2, 2, 4).logSoftmax(1));

  @Override
  default Tensor logSoftmax(int axis) {
    return alongAxis(LOG_SOFTMAX, axis, Kernels::logSoftmax, /* log= */ true);
  }

  private Tensor alongAxis(Operation operation, int axis, Launch.UnaryKernel kernel, boolean log) {
    String op = operation.name();
    Value x = operation.receiver(this);
    Shape lanes = Shapes.around(shape(), Checks.axis(op, shape(), axis));
    BinaryOperator<Tensor> byResult = (g, y) -> softmaxGradient(op, g, y, axis, log);
    if (!x.isNarrow()) {
      Value y = Launch.like(x, op, shape(), lanes).run(x, lanes, kernel);
      return y.derive(x, y, byResult);
    }
    // The operand takes half the room of the unrounded result.
    UnaryOperator<Tensor> wide =
        in -> log ? Narrow.widen(op, in).logSoftmax(axis) : Narrow.widen(op, in).softmax(axis);
    return Composition.unrecorded(x.core, op, () -> wide.apply(x).cast(dtype()))
        .derive(x, x, (g, saved) -> byResult.apply(g, wide.apply(saved)));
  }

  Operation SOFTMAX_GRADIENT =
      Operation.of(
          "softmaxGradient", FLOATS, x -> softmaxGradient("softmax", x, x, 1, /* log= */ false));

  /** An operation of its own on the result, so that tapes need not keep the operand. */
  private static Tensor softmaxGradient(
      String op, Tensor upstream, Tensor result, int axis, boolean log) {
    Value y = Value.of(result);
    Shape lanes = Shapes.around(y.shape(), Checks.axis(op, y.shape(), axis));
    Value gradient =
        Launch.like(y, op, y.shape(), lanes)
            .run(
                Value.of(upstream),
                lanes,
                y,
                lanes,
                (kernels, g, p) -> kernels.softmaxGradient(g, p, log));
    new Fusion(y.core, op, in -> List.of(definedSoftmaxGradient(in.get(0), in.get(1), axis, log)))
        .derive(List.of(upstream, y), List.of(gradient));
    return gradient;
  }

  private static Tensor definedSoftmaxGradient(Tensor g, Tensor y, int axis, boolean log) {
    return log ? g.sub(y.exp().mul(g.sumKeepDims(axis))) : y.mul(g.sub(g.mul(y).sumKeepDims(axis)));
  }

  @Override
  default Tensor l2Normalize(int axis) {
    String op = "l2Normalize";
    Value x = Value.open(op, this, FLOATS);
    Checks.axis(op, shape(), axis);
    return Narrow.compose(
        op, x, wide -> wide.div(wide.square().sumKeepDims(axis).maximum(1e-12).sqrt()));
  }

  Operation LAYER_NORM = Operation.of("layerNorm", FLOATS, x -> x.layerNorm(ones(x), ones(x), 1));

  Operation LAYER_NORM_GRADIENT =
      Operation.of("layerNormGradient", FLOATS, x -> sampleGradient(x, Kind.LAYER, 1, 8));

  @Override
  default Tensor layerNorm(int axis, double epsilon) {
    String op = LAYER_NORM.name();
    Value x = LAYER_NORM.receiver(this);
    Shape lanes = Shapes.around(shape(), Checks.axis(op, shape(), axis));
    Norm norm = norm(op, Kind.LAYER, 1, epsilon);
    if (lanes.size() == 0) {
      return x.view(op, shape());
    }
    Normalization ofRows =
        new Normalization(op, norm, Shape.of(lanes.dim(0) * lanes.dim(2), lanes.dim(1), 1));
    return Composition.of(
        x.core,
        op,
        () ->
            ofRows
                .apply(List.of(reshape(lanes).transpose(0, 2, 1)))
                .transpose(0, 2, 1)
                .reshape(shape()));
  }

  @Override
  default Tensor layerNorm(Tensor scale, Tensor bias, double epsilon) {
    String op = LAYER_NORM.name();
    Value x = LAYER_NORM.receiver(this);
    Shape affine =
        Broadcast.shapeOf(
            op, x.alike(op, "scale", scale).shape(), x.alike(op, "bias", bias).shape());
    x.core.checkResult(op, dtype(), Broadcast.shapeOf(op, shape(), affine));
    return isRow(scale) && isRow(bias)
        ? normalized(op, norm(op, Kind.LAYER, 1, epsilon), -1, List.of(x, scale, bias))
        : Narrow.compose(
            op,
            List.of(x, scale, bias),
            in -> in.get(0).layerNorm(-1, epsilon).mul(in.get(1)).add(in.get(2)));
  }

  /** Says whether a parameter has a value for each index of the last axis, and adds no axis. */
  private boolean isRow(Tensor parameter) {
    Shape own = parameter.shape();
    return own.rank() > 0
        && own.rank() <= shape().rank()
        && own.dim(-1) == shape().dim(-1)
        && own.size() == own.dim(-1);
  }

  Operation RMS_NORM = Operation.of("rmsNorm", FLOATS, x -> x.rmsNorm(ones(x), 1));

  Operation RMS_NORM_GRADIENT =
      Operation.of("rmsNormGradient", FLOATS, x -> sampleGradient(x, Kind.RMS, 1, 8));

  @Override
  default Tensor rmsNorm(Tensor scale, double epsilon) {
    String op = RMS_NORM.name();
    Value x = RMS_NORM.receiver(this);
    int last = Checks.axis(op, shape(), -1);
    List<Tensor> inputs = List.of(x, vector(op, "scale", scale, last));
    return normalized(op, norm(op, Kind.RMS, 1, epsilon), last, inputs);
  }

  Operation GROUP_NORM =
      Operation.of("groupNorm", FLOATS, x -> x.groupNorm(2, ones(x), ones(x), 1));

  Operation GROUP_NORM_GRADIENT =
      Operation.of("groupNormGradient", FLOATS, x -> sampleGradient(x, Kind.GROUP, 2, 2));

  @Override
  default Tensor groupNorm(int groups, Tensor scale, Tensor bias, double epsilon) {
    String op = GROUP_NORM.name();
    List<Tensor> inputs = withChannels(GROUP_NORM, scale, bias);
    if (groups < 1 || shape().dim(1) % groups != 0) {
      throw Checks.invalid(
          op, "groups", groups, "a divisor of the " + shape().dim(1) + " channels of " + shape());
    }
    return normalized(op, norm(op, Kind.GROUP, groups, epsilon), 1, inputs);
  }

  Operation BATCH_NORM =
      Operation.of("batchNorm", FLOATS, x -> x.batchNorm(ones(x), ones(x), 1).output());

  Operation BATCH_NORM_GRADIENT =
      Operation.of(
          "batchNormGradient", FLOATS, x -> sampleGradient(x.tile(1, 1, 2, 2), Kind.BATCH, 2, 2));

  @Override
  default BatchNorm batchNorm(Tensor scale, Tensor bias, double epsilon) {
    String op = BATCH_NORM.name();
    List<Tensor> inputs = withChannels(BATCH_NORM, scale, bias);
    Norm norm = norm(op, Kind.BATCH, (int) shape().dim(1), epsilon);
    if (shape().size() > 0) {
      return new Normalization(op, norm, Shapes.around(shape(), 1)).applyToBatch(inputs);
    }
    List<Tensor> results =
        Composition.ofSeveral(
            Value.of(this).core,
            op,
            () -> List.of(empty(op, inputs), undefined(op, scale), undefined(op, scale)));
    return new BatchNorm(results.get(0), results.get(1), results.get(2));
  }

  @Override
  default Tensor batchNorm(
      Tensor scale, Tensor bias, Tensor mean, Tensor variance, double epsilon) {
    String op = BATCH_NORM.name();
    Tensor x = withChannels(BATCH_NORM, scale, bias).get(0);
    List<Tensor> inputs =
        List.of(x, scale, bias, vector(op, "mean", mean, 1), vector(op, "variance", variance, 1));
    Norm norm = norm(op, Kind.BATCH, (int) shape().dim(1), epsilon);
    return shape().size() == 0
        ? empty(op, inputs)
        : new Normalization(op, norm, Shapes.around(shape(), 1)).applyGiven(inputs);
  }

  private Tensor normalized(String op, Norm norm, int channelAxis, List<Tensor> inputs) {
    Shape planes = Shapes.around(shape(), Checks.axis(op, shape(), channelAxis));
    return planes.size() == 0
        ? empty(op, inputs)
        : new Normalization(op, norm, planes).apply(inputs);
  }

  /** Returns an empty result, which a tape follows if it follows any input. */
  private Tensor empty(String op, List<Tensor> inputs) {
    Value y = Value.of(this).alias(op, shape());
    inputs.forEach(y::flatIn);
    return y;
  }

  private Tensor undefined(String op, Tensor like) {
    return Constants.constant(Value.of(this).core, op, Double.NaN, dtype(), like.shape())
        .flatIn(this);
  }

  private List<Tensor> withChannels(Operation operation, Tensor scale, Tensor bias) {
    String op = operation.name();
    Value x = operation.receiver(this);
    if (shape().rank() < 2) {
      throw Checks.invalid(op, "the tensor's shape", shape(), "[N, C, ...]");
    }
    return List.of(x, vector(op, "scale", scale, 1), vector(op, "bias", bias, 1));
  }

  /** Returns an argument that has a value for each index of one of this tensor's axes. */
  private Tensor vector(String op, String argument, Tensor given, int axis) {
    Value vector = Value.of(this).alike(op, argument, given);
    Shape wanted = Shape.of(shape().dim(axis));
    if (!vector.shape().equals(wanted)) {
      throw Checks.invalid(
          op,
          "the shape of " + argument,
          vector.shape(),
          wanted + ", for axis " + axis + " of " + shape());
    }
    return vector;
  }

  private static Norm norm(String op, Kind kind, int groups, double epsilon) {
    if (!Double.isFinite(epsilon) || epsilon < 0) {
      throw Checks.invalid(op, "epsilon", epsilon, "a finite number, 0 or more");
    }
    return new Norm(kind, groups, epsilon);
  }

  private static Tensor ones(Tensor sample) {
    return sample.backend().constant(1, Shape.of(2), sample.dtype());
  }

  private static Tensor sampleGradient(Tensor x, Kind kind, int groups, int n) {
    List<Tensor> inputs = List.of(x, ones(x), ones(x));
    Shape planes = Shape.of(n, 2, x.shape().size() / 2 / n);
    return new Normalization("placements", new Norm(kind, groups, 1), planes)
        .sampleGradient(kind == Kind.RMS ? inputs.subList(0, 2) : inputs);
  }
}
