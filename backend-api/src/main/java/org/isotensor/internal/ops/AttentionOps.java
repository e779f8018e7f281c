package org.isotensor.internal.ops;

import static org.isotensor.internal.shape.DTypeSet.FLOATS;

import java.util.List;
import org.isotensor.AttentionOptions;
import org.isotensor.RopeOptions;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.attention.Rotation;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Place;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Strides;

/** Attention, and rotary positions. */
public interface AttentionOps extends Tensor {
  Operation ATTENTION =
      Operation.of("attention", FLOATS, x -> sample(x).forward(List.of(x, x, x)).get(0));

  Operation ATTENTION_GRADIENT =
      Operation.of(
          "attentionGradient",
          FLOATS,
          x -> {
            List<Tensor> inputs = List.of(x, x, x);
            return sample(x).backward(inputs, x, sample(x).forward(inputs), false).get(0);
          });

  private static Attention sample(Value x) {
    return new Attention(x.core, 1, 0);
  }

  @Override
  default Tensor attention(Tensor keys, Tensor values, AttentionOptions options) {
    Value queries = ATTENTION.receiver(this);
    return AttentionArguments.check(queries, keys, values, options).attend();
  }

  Operation ROPE = Operation.of("rope", FLOATS, x -> x.rope(RopeOptions.defaults()));

  @Override
  default Tensor rope(RopeOptions options) {
    String op = ROPE.name();
    Value x = ROPE.receiver(this);
    Checks.notNull(op, "options", options);
    if (shape().rank() < 2 || shape().dim(-1) % 2 != 0) {
      throw Checks.invalid(
          op, "the shape of the tensor", shape(), "[..., length, size] with an even size");
    }
    if (shape().size() == 0) {
      return x.view(op, shape());
    }
    double[] frequencies = x.core.allocating(op, () -> options.frequencies((int) shape().dim(-1)));
    Rotation rotation = new Rotation(frequencies, options.offset(), options.isInterleaved());
    return x.isNarrow()
        ? Narrow.compose(op, x, wide -> rotate(wide, rotation))
        : rotate(x, rotation);
  }

  /** The result keeps the order of a view's heads and positions, so undoing the view is free. */
  private static Value rotate(Value x, Rotation rotation) {
    String op = ROPE.name();
    Shape shape = x.shape();
    Shape heads = Attention.inFourAxes(shape);
    Strides view = x.pendingStrides(heads);
    Value y =
        view != null && view.stride(1) > 0 && view.stride(1) < view.stride(2)
            ? Composition.unrecorded(
                x.core,
                op,
                () -> Attention.swapHeads(launch(x, heads, rotation, true)).reshape(shape))
            : launch(x, heads, rotation, false);
    return y.derive(x, g -> rotate(Value.of(g), rotation.inverse()));
  }

  private static Value launch(Value x, Shape heads, Rotation rotation, boolean byPosition) {
    Shape stored = byPosition ? Attention.swapHeads(heads) : heads;
    Strides inResult =
        Strides.rowMajor(stored)
            .permute(byPosition ? new int[] {0, 2, 1, 3} : new int[] {0, 1, 2, 3});
    return Launch.like(x, ROPE.name(), byPosition ? stored : x.shape(), stored)
        .offeredIf(false)
        .run(
            pins -> {
              Place place = pins.place(x, heads);
              return host ->
                  x.core.host.rope(
                      Pins.source(place, x.dtype()), place.strides(), rotation, stored, inResult);
            });
  }
}
