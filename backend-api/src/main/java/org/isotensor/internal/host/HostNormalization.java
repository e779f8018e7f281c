package org.isotensor.internal.host;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.normalization.CrossEntropy;
import org.isotensor.internal.host.normalization.Normalizer;
import org.isotensor.internal.host.normalization.NormalizerGradient;
import org.isotensor.internal.host.normalization.Sets;
import org.isotensor.internal.host.normalization.Softmax;
import org.isotensor.internal.host.normalization.Targets;
import org.isotensor.spi.Norm;
import org.isotensor.spi.Operand;

/** The host kernels of softmax, the normalizations and the losses. */
public interface HostNormalization<H> extends HostFamily<H> {
  @Override
  default H softmax(Operand<H> x) {
    return softmax(x, /* log= */ false);
  }

  @Override
  default H logSoftmax(Operand<H> x) {
    return softmax(x, /* log= */ true);
  }

  private H softmax(Operand<H> x, boolean log) {
    Axis axis = Axis.of(x.shape());
    return create(
        x.dtype(), x.shape(), out -> Softmax.apply(workers(), elements(x), axis, log, out));
  }

  @Override
  default H softmaxGradient(Operand<H> upstream, Operand<H> y, boolean log) {
    Axis axis = Axis.of(y.shape());
    return create(
        y.dtype(),
        y.shape(),
        out -> Softmax.gradient(workers(), elements(upstream), elements(y), axis, log, out));
  }

  @Override
  default List<H> normalize(Operand<H> x, List<Operand<H>> affine, Norm norm) {
    Shape ofSets = Shape.of(norm.sets(x.shape().dim(0)));
    List<Shape> shapes = new ArrayList<>(List.of(x.shape()));
    shapes.addAll(Collections.nCopies(norm.kind() == Norm.Kind.BATCH ? 3 : 2, ofSets));
    return createAll(
        x.dtype(),
        shapes,
        out -> normalizer(x, affine, norm).apply(out.get(0), out.subList(1, out.size())));
  }

  @Override
  default List<H> normalizeGradient(
      Operand<H> upstream,
      Operand<H> x,
      List<Operand<H>> affine,
      Norm.Statistics<H> statistics,
      Norm norm) {
    return createAll(
        x.dtype(),
        shapesOf(x, affine),
        out ->
            new NormalizerGradient(normalizer(x, affine, norm), elements(upstream), out)
                .apply(elements(statistics.means()), elements(statistics.inverseDeviations())));
  }

  /** As {@link #normalize}, by a mean and a variance that are given for each set. */
  default H normalizeBy(
      Operand<H> x, List<Operand<H>> affine, Operand<H> means, Operand<H> variances, Norm norm) {
    return create(
        x.dtype(),
        x.shape(),
        out -> normalizer(x, affine, norm).applyWith(elements(means), elements(variances), out));
  }

  /** Returns the gradients of {@link #normalizeBy} for {@code x} and for each of {@code affine}. */
  default List<H> normalizeByGradient(
      Operand<H> upstream,
      Operand<H> x,
      List<Operand<H>> affine,
      Operand<H> means,
      Operand<H> variances,
      Norm norm) {
    return createAll(
        x.dtype(),
        shapesOf(x, affine),
        out ->
            new NormalizerGradient(normalizer(x, affine, norm), elements(upstream), out)
                .applyWith(elements(means), elements(variances)));
  }

  private Normalizer normalizer(Operand<H> x, List<Operand<H>> affine, Norm norm) {
    List<Elements> parameters = affine.stream().map(this::elements).toList();
    return new Normalizer(workers(), Sets.of(x.shape(), norm), elements(x), parameters);
  }

  private List<Shape> shapesOf(Operand<H> x, List<Operand<H>> affine) {
    List<Shape> shapes = new ArrayList<>(List.of(x.shape()));
    affine.forEach(parameter -> shapes.add(parameter.shape()));
    return shapes;
  }

  @Override
  default H crossEntropy(Operand<H> logits, int[] labels, double smoothing) {
    return crossEntropy(logits, new Targets(labels, null, smoothing, new double[0]));
  }

  /** As the kernel for labels, for any targets. */
  default H crossEntropy(Operand<H> logits, Targets targets) {
    Axis axis = Axis.of(logits.shape());
    return create(
        logits.dtype(),
        axis.reduced(),
        new CrossEntropy(workers(), elements(logits), axis, targets)::losses);
  }

  @Override
  default H crossEntropyGradient(
      Operand<H> upstream, Operand<H> logits, int[] labels, double smoothing) {
    return crossEntropyGradient(
        upstream, logits, new Targets(labels, null, smoothing, new double[0]));
  }

  /** As the kernel for labels, for any targets. */
  default H crossEntropyGradient(Operand<H> upstream, Operand<H> logits, Targets targets) {
    CrossEntropy loss =
        new CrossEntropy(workers(), elements(logits), Axis.of(logits.shape()), targets);
    return create(logits.dtype(), logits.shape(), out -> loss.gradient(elements(upstream), out));
  }
}
