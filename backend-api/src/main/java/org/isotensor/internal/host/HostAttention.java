package org.isotensor.internal.host;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.attention.Backward;
import org.isotensor.internal.host.attention.Forward;
import org.isotensor.internal.host.attention.HeadElements;
import org.isotensor.internal.host.attention.Rotation;
import org.isotensor.internal.host.attention.Scoring;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Strided;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Heads;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** The host kernels of attention and rotary positions. */
public interface HostAttention<H> extends HostFamily<H> {
  @Override
  default List<H> attention(AttentionInputs<H> inputs) {
    Shape queries = inputs.queries().shape();
    Shape result = byPosition(queries, inputs.values().shape().dim(3));
    return createAll(
        inputs.queries().source().dtype(),
        List.of(result, Shape.of(result.dim(0), result.dim(1), result.dim(2))),
        out ->
            new Forward(
                    Scoring.of(inputs, this::elements),
                    HeadElements.byPosition(out.get(0), result),
                    HeadElements.byPosition(out.get(1), byPosition(queries, 1)))
                .run(workers()));
  }

  @Override
  default List<H> attentionGradient(
      AttentionInputs<H> inputs, Heads<H> upstream, Operand<H> result, Operand<H> logSums) {
    return attentionGradients(inputs, upstream, null);
  }

  /**
   * As {@link #attentionGradient}, and if the mask's shape before broadcasting is given, with the
   * mask's gradient as a fourth result.
   */
  default List<H> attentionGradients(
      AttentionInputs<H> inputs, Heads<H> upstream, @Nullable Shape mask) {
    List<Shape> shapes = new ArrayList<>();
    for (Heads<H> operand : List.of(inputs.queries(), inputs.keys(), inputs.values())) {
      shapes.add(byPosition(operand.shape(), operand.shape().dim(3)));
    }
    if (mask != null) {
      shapes.add(mask);
    }
    return createAll(
        upstream.source().dtype(),
        shapes,
        out ->
            new Backward(
                    Scoring.of(inputs, this::elements),
                    HeadElements.of(elements(upstream.source()), upstream),
                    HeadElements.byPosition(out.get(0), shapes.get(0)),
                    HeadElements.byPosition(out.get(1), shapes.get(1)),
                    HeadElements.byPosition(out.get(2), shapes.get(2)),
                    mask == null ? null : zerosForScores(out.get(3), mask, inputs))
                .run(workers()));
  }

  /**
   * Rotates a view of {@code [batch, heads, length, size]}.
   *
   * @param inResult where the elements go in the new handle, whose shape is {@code stored}
   */
  default H rope(Operand<H> source, Strides view, Rotation by, Shape stored, Strides inResult) {
    HeadElements x = HeadElements.of(elements(source), view);
    return create(
        source.dtype(), stored, out -> by.apply(workers(), x, HeadElements.of(out, inResult)));
  }

  private HeadElements zerosForScores(Elements target, Shape shape, AttentionInputs<H> inputs) {
    DType dtype = target.dtype();
    Elements zero = Elements.of(dtype, PrimitiveArrays.allocate(dtype, 1));
    Strided.repeat(zero, target.size()).copyTo(workers(), target);
    Shape queries = inputs.queries().shape();
    Shape scores =
        Shape.of(queries.dim(0), queries.dim(1), queries.dim(2), inputs.keys().shape().dim(2));
    return HeadElements.of(target, Strides.rowMajor(shape).broadcastTo(scores));
  }

  private static Shape byPosition(Shape heads, long size) {
    return Shape.of(heads.dim(0), heads.dim(2), heads.dim(1), size);
  }
}
