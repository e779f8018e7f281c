package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.List;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Broadcast;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;

/** Softmax and the normalizations, which each work along an axis. */
public interface NormalizationOps extends Tensor {
  Operation SOFTMAX = Operation.of("softmax", FLOATS, x -> x.reshape(2, 2, 4).softmax(1));

  @Override
  default Tensor softmax(int axis) {
    Value y = alongAxis(SOFTMAX, axis, Kernels::softmax);
    return y.derive(this, y, (g, p) -> p.mul(g.sub(g.mul(p).sumKeepDims(axis))));
  }

  Operation LOG_SOFTMAX = Operation.of("logSoftmax", FLOATS, x -> x.reshape(2, 2, 4).logSoftmax(1));

  @Override
  default Tensor logSoftmax(int axis) {
    Value y = alongAxis(LOG_SOFTMAX, axis, Kernels::logSoftmax);
    return y.derive(this, y, (g, logP) -> g.sub(logP.exp().mul(g.sumKeepDims(axis))));
  }

  private Value alongAxis(Operation operation, int axis, Launch.UnaryKernel kernel) {
    Value x = operation.receiver(this);
    Shape lanes = Shapes.around(shape(), Checks.axis(operation.name(), shape(), axis));
    return Launch.like(x, operation.name(), shape(), lanes).run(x, lanes, kernel);
  }

  @Override
  default Tensor l2Normalize(int axis) {
    String op = "l2Normalize";
    Value x = Value.open(op, this, FLOATS);
    Checks.axis(op, shape(), axis);
    return Composition.of(x.core, op, () -> div(square().sumKeepDims(axis).maximum(1e-12).sqrt()));
  }

  @Override
  default Tensor layerNorm(int axis, double epsilon) {
    String op = "layerNorm";
    Value x = Value.open(op, this, FLOATS);
    Shape lanes = Shapes.around(shape(), Checks.axis(op, shape(), axis));
    if (!Double.isFinite(epsilon) || epsilon < 0) {
      throw Checks.invalid(op, "epsilon", epsilon, "a finite number, 0 or more");
    }
    if (lanes.size() == 0) {
      return x.view(op, shape());
    }
    return Composition.of(
        x.core,
        op,
        () -> {
          Tensor rows = reshape(lanes).transpose(0, 2, 1);
          Tensor normal = normalizeRows(Value.of(rows.reshape(-1, lanes.dim(1))), epsilon);
          return normal.reshape(rows.shape()).transpose(0, 2, 1).reshape(shape());
        });
  }

  @Override
  default Tensor layerNorm(Tensor scale, Tensor bias, double epsilon) {
    String op = "layerNorm";
    Value x = Value.open(op, this);
    Shape affine =
        Broadcast.shapeOf(
            op, x.alike(op, "scale", scale).shape(), x.alike(op, "bias", bias).shape());
    x.core.checkResult(op, dtype(), Broadcast.shapeOf(op, shape(), affine));
    return Composition.of(x.core, op, () -> layerNorm(-1, epsilon).mul(scale).add(bias));
  }

  /** The deviations have a derivative too, since a second derivative passes through them. */
  private static Tensor normalizeRows(Value x, double epsilon) {
    String op = "layerNorm";
    Shape column = Shape.of(x.shape().dim(0), 1);
    long length = x.shape().dim(1);
    List<Value> results =
        Launch.like(x, op, x.shape(), x.shape())
            .offeredIf(false)
            .runWith(
                List.of(Launch.like(x, op, column, column)),
                pins -> {
                  Operand<Object> rows = pins.operand(x, x.shape());
                  return kernels -> x.core.host.layerNorm(rows, epsilon);
                });
    Value y = results.get(0);
    Value deviations = results.get(1).derive(x, y, (g, normal) -> normal.mul(g.div(length)));
    return y.derive(
        x,
        y,
        deviations,
        (g, normal, sigma) ->
            g.sub(g.meanKeepDims(1)).sub(normal.mul(g.mul(normal).meanKeepDims(1))).div(sigma));
  }
}
