package org.isotensor.internal.ops;

import static java.lang.Double.NEGATIVE_INFINITY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Fusion;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Place;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Heads;
import org.isotensor.spi.Operand;

/**
 * The definition of attention, and the launches of its kernels. The inputs have four axes: the
 * queries, the keys, the values and the mask, if there is one. The mask alone may have several
 * batch axes, which {@link MaskBlocks} merges before a launch.
 *
 * @param causalOffset as in {@link AttentionInputs}
 */
record Attention(Core core, double scale, long causalOffset) {
  static final String OP = "attention";

  /** The position of the mask among the inputs. */
  static final int MASK = 3;

  /** Returns {@code [batch, heads, length, size]} for a shape of any rank. */
  static Shape inFourAxes(Shape shape) {
    int rank = Math.max(3, shape.rank());
    return Shape.of(
        Shapes.product(shape, 0, rank - 3),
        Shapes.aligned(shape, rank - 3, rank),
        Shapes.aligned(shape, rank - 2, rank),
        Shapes.aligned(shape, rank - 1, rank));
  }

  /** Swaps axes 1 and 2, of which the kernels' results have the positions first. */
  static Tensor swapHeads(Tensor x) {
    return x.transpose(0, 2, 1, 3);
  }

  static Shape swapHeads(Shape shape) {
    return Shape.of(shape.dim(0), shape.dim(2), shape.dim(1), shape.dim(3));
  }

  /** Runs the kernels. The caller's scope owns the intermediates. */
  Tensor apply(List<Tensor> inputs) {
    List<? extends Tensor> stored = MaskBlocks.run(core, inputs, (some, entries) -> forward(some));
    Tensor result = swapHeads(stored.get(0));
    new Fusion(core, OP, operands -> List.of(compose(operands)))
        .derive(inputs, List.of(result), isWidened(inputs) ? List.of() : stored, this::gradients);
    return result;
  }

  /** The definition, which holds all scores at once. */
  Tensor compose(List<Tensor> inputs) {
    Shape queries = inputs.get(0).shape();
    Tensor keys = inputs.get(1);
    Tensor values = inputs.get(2);
    long batch = queries.dim(0);
    long keyHeads = keys.shape().dim(1);
    long rows = queries.dim(1) / keyHeads * queries.dim(2);
    Tensor scaled = inputs.get(0).mul(scale).reshape(batch, keyHeads, rows, queries.dim(3));
    Tensor scores = scaled.matmul(keys.transpose(0, 1, 3, 2)).reshape(scoresOf(inputs));
    return weights(scores, inputs)
        .reshape(batch, keyHeads, rows, -1)
        .matmul(values)
        .reshape(Shapes.withDim(OP, queries, 3, values.shape().dim(3)));
  }

  /** Returns the result and the logarithms of the sums, as the SPI stores them. */
  List<Value> forward(List<Tensor> inputs) {
    Shape queries = inputs.get(0).shape();
    Shape result = swapHeads(Shapes.withDim(OP, queries, 3, inputs.get(2).shape().dim(3)));
    Shape logSums = Shapes.splice(OP, result, 3, 4);
    boolean onHost = isWidened(inputs) && !engineHas(OP);
    return launch(inputs, result)
        .offeredIf(!onHost)
        .runWith(
            List.of(launch(inputs, logSums)),
            pins -> {
              AttentionInputs<Object> pinned = pin(pins, inputs, onHost);
              return kernels -> kernels.attention(pinned);
            });
  }

  /** Returns the gradients as the SPI stores them, and then that of the mask, if asked. */
  List<Value> backward(
      List<Tensor> inputs, Tensor upstream, List<? extends Tensor> stored, boolean ofMask) {
    boolean onHost = ofMask || stored.isEmpty();
    List<Launch> launches = new ArrayList<>();
    inputs.subList(0, MASK).forEach(x -> launches.add(launch(inputs, swapHeads(x.shape()))));
    if (ofMask) {
      launches.add(launch(inputs, inputs.get(MASK).shape()));
    }
    return launches
        .get(0)
        .offeredIf(!onHost)
        .runWith(
            launches.subList(1, launches.size()),
            pins -> {
              AttentionInputs<Object> pinned = pin(pins, inputs, onHost);
              Heads<Object> gradient = pin(pins, upstream, upstream.shape(), onHost);
              if (onHost) {
                Shape mask = ofMask ? inputs.get(MASK).shape() : null;
                return host -> core.host.attentionGradients(pinned, gradient, mask);
              }
              Operand<Object> result = pins.operand(Value.of(stored.get(0)), stored.get(0).shape());
              Operand<Object> sums = pins.operand(Value.of(stored.get(1)), stored.get(1).shape());
              return kernels -> kernels.attentionGradient(pinned, gradient, result, sums);
            });
  }

  private List<Tensor> gradients(
      List<Tensor> upstream, List<Tensor> inputs, List<Tensor> stored, List<Integer> needed) {
    List<? extends Tensor> all =
        MaskBlocks.run(
            core,
            inputs,
            (some, entries) ->
                backward(
                    some,
                    entries.apply(upstream.get(0)),
                    stored.isEmpty() ? storedAgain(some) : stored.stream().map(entries).toList(),
                    needed.contains(MASK)));
    return needed.stream()
        .map(i -> i == MASK ? all.get(i).reshape(inputs.get(i).shape()) : swapHeads(all.get(i)))
        .toList();
  }

  /** A tape keeps no float32 result of 16-bit inputs, and only an engine's kernel needs one. */
  private List<Value> storedAgain(List<Tensor> inputs) {
    return engineHas("attentionGradient") ? forward(inputs) : List.of();
  }

  private static boolean isWidened(List<Tensor> inputs) {
    return Value.of(inputs.get(0)).isWidened();
  }

  private boolean engineHas(String kernel) {
    return core.offers.overrides(DType.FLOAT32).has(kernel);
  }

  private Tensor weights(Tensor products, List<Tensor> inputs) {
    boolean isCausal = causalOffset < products.shape().dim(3) - 1;
    if (!isCausal && inputs.size() == MASK) {
      return products.softmax(3);
    }
    Tensor scores = products;
    if (inputs.size() > MASK) {
      Tensor mask = inputs.get(MASK).reshape(inFourAxes(inputs.get(MASK).shape()));
      scores =
          mask.dtype() == DType.BOOL ? mask.where(scores, NEGATIVE_INFINITY) : scores.add(mask);
    }
    if (isCausal) {
      scores = causalMask(scores.shape()).where(scores, NEGATIVE_INFINITY);
    }
    Tensor isBlind = scores.maxKeepDims(3).eq(NEGATIVE_INFINITY);
    return isBlind.where(0.0, isBlind.where(0.0, scores).softmax(3));
  }

  private Tensor causalMask(Shape scores) {
    int length = (int) scores.dim(2);
    int keyLength = (int) scores.dim(3);
    boolean[] sees = core.allocating(OP, () -> new boolean[length * keyLength]);
    for (int i = 0; i < length; i++) {
      int reach = (int) Math.max(0, Math.min(keyLength, i + causalOffset + 1));
      Arrays.fill(sees, i * keyLength, i * keyLength + reach, true);
    }
    return core.backend.tensor(sees, Shape.of(length, keyLength));
  }

  private AttentionInputs<Object> pin(Pins pins, List<Tensor> inputs, boolean onHost) {
    return new AttentionInputs<>(
        pin(pins, inputs.get(0), inputs.get(0).shape(), onHost),
        pin(pins, inputs.get(1), inputs.get(1).shape(), onHost),
        pin(pins, inputs.get(2), inputs.get(2).shape(), onHost),
        inputs.size() > MASK ? pin(pins, inputs.get(MASK), scoresOf(inputs), onHost) : null,
        scale,
        causalOffset);
  }

  /** The host widens as it reads, so that neither a cache nor a broadcast mask is copied. */
  private Heads<Object> pin(Pins pins, Tensor x, Shape broadcastTo, boolean onHost) {
    if (onHost && Value.of(x).isWidened()) {
      try (Value narrow = Value.of(x).unwidened(OP)) {
        Place place = pins.place(narrow, x.shape());
        Elements wide = core.host.elements(Pins.source(place, narrow.dtype())).computed();
        return heads(
            new Operand<>(wide, x.dtype(), place.storage().shape()), place.strides(), broadcastTo);
      }
    }
    Place place = pins.place(Value.of(x), x.shape());
    return heads(Pins.source(place, x.dtype()), place.strides(), broadcastTo);
  }

  private static Heads<Object> heads(Operand<Object> source, Strides at, Shape broadcastTo) {
    return new Heads<>(
        source, broadcastTo, at.origin(), at.stride(0), at.stride(1), at.stride(2), at.stride(3));
  }

  private static Shape scoresOf(List<Tensor> inputs) {
    return Shapes.withDim(OP, inputs.get(0).shape(), 3, inputs.get(1).shape().dim(2));
  }

  private static Launch launch(List<Tensor> inputs, Shape shape) {
    return Launch.like(Value.of(inputs.get(0)), OP, shape, shape);
  }
}
