package org.isotensor.internal.ops;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.isotensor.BatchNorm;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Fusion;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Value;
import org.isotensor.spi.Norm;
import org.isotensor.spi.Operand;

/**
 * One checked call of a normalization. Its inputs are a tensor that is not empty, and then the
 * vectors that it has of a scale, a bias, a given mean and a given variance.
 *
 * @param planes the tensor's shape as {@code [n, channels, plane]}
 */
record Normalization(String op, Norm norm, Shape planes) {
  /** Normalizes each set by its own statistics, of which tapes keep two numbers. */
  Tensor apply(List<Tensor> inputs) {
    return Narrow.compose(op, inputs, wide -> measured(wide).get(0));
  }

  /** As {@link #apply}, for sets that are channels, whose statistics are results too. */
  BatchNorm applyToBatch(List<Tensor> inputs) {
    Value x = first(inputs);
    List<Tensor> results =
        Composition.ofSeveral(
            x.core,
            op,
            () -> {
              List<Tensor> wide = Narrow.widen(op, inputs);
              List<Value> all = measured(wide);
              List<Value> moments = List.of(all.get(1), all.get(3));
              new Fusion(x.core, op, this::definedMoments).derive(wide.subList(0, 1), moments);
              return Stream.of(all.get(0), moments.get(0), moments.get(1))
                  .map(y -> Narrow.round(y, x.dtype()))
                  .toList();
            });
    return new BatchNorm(results.get(0), results.get(1), results.get(2));
  }

  /** Normalizes each channel by the mean and the variance that are the last inputs. */
  Tensor applyGiven(List<Tensor> inputs) {
    Value x = first(inputs);
    if (x.isNarrow()) {
      return Narrow.compose(op, inputs, this::applyGiven);
    }
    Value y =
        like(x, planes)
            .offeredIf(false)
            .run(
                pins -> {
                  Operand<Object> data = pins.operand(x, planes);
                  List<Operand<Object>> given = vectors(pins, rest(inputs));
                  return unused ->
                      x.core.host.normalizeBy(
                          data, given.subList(0, 2), given.get(2), given.get(3), norm);
                });
    new Fusion(x.core, op, in -> List.of(definedGiven(in)))
        .derive(
            inputs,
            List.of(y),
            List.of(),
            (upstream, in, kept, needed) -> gradientsGiven(upstream.get(0), in, needed));
    return y;
  }

  /** Runs both kernels, for {@code placements()}. */
  Tensor sampleGradient(List<Tensor> inputs) {
    return gradients(inputs.get(0), inputs, List.copyOf(forward(inputs).subList(1, 3))).get(0);
  }

  private List<Value> measured(List<Tensor> inputs) {
    List<Value> results = forward(inputs);
    new Fusion(first(inputs).core, op, in -> List.of(defined(in)))
        .derive(
            inputs,
            results.subList(0, 1),
            results.subList(1, 3),
            (upstream, in, kept, needed) ->
                needed.stream().map(gradients(upstream.get(0), in, kept)::get).toList());
    return results;
  }

  private List<Value> forward(List<Tensor> inputs) {
    Value x = first(inputs);
    Shape sets = Shape.of(norm.sets(planes.dim(0)));
    Launch ofSets = Launch.like(x, op, sets, sets);
    return like(x, planes)
        .runWith(
            norm.kind() == Norm.Kind.BATCH
                ? List.of(ofSets, ofSets, ofSets)
                : List.of(ofSets, ofSets),
            pins -> {
              Operand<Object> data = pins.operand(x, planes);
              List<Operand<Object>> affine = vectors(pins, rest(inputs));
              return kernels -> kernels.normalize(data, affine, norm);
            });
  }

  private List<Value> gradients(Tensor upstream, List<Tensor> inputs, List<Tensor> kept) {
    Value x = first(inputs);
    return like(x, planes)
        .runWith(
            likeVectors(rest(inputs)),
            pins -> {
              Operand<Object> g = pins.operand(Value.of(upstream), planes);
              Operand<Object> data = pins.operand(x, planes);
              List<Operand<Object>> affine = vectors(pins, rest(inputs));
              List<Operand<Object>> found = vectors(pins, kept);
              Norm.Statistics<Object> statistics =
                  new Norm.Statistics<>(found.get(0), found.get(1));
              return kernels -> kernels.normalizeGradient(g, data, affine, statistics, norm);
            });
  }

  /** Those for the mean and the variance follow from those for the bias and the scale. */
  private List<Tensor> gradientsGiven(Tensor upstream, List<Tensor> inputs, List<Integer> needed) {
    Value x = first(inputs);
    List<Tensor> all =
        new ArrayList<>(
            like(x, planes)
                .offeredIf(false)
                .runWith(
                    likeVectors(inputs.subList(1, 3)),
                    pins -> {
                      Operand<Object> g = pins.operand(Value.of(upstream), planes);
                      Operand<Object> data = pins.operand(x, planes);
                      List<Operand<Object>> given = vectors(pins, rest(inputs));
                      return unused ->
                          x.core.host.normalizeByGradient(
                              g, data, given.subList(0, 2), given.get(2), given.get(3), norm);
                    }));
    if (needed.get(needed.size() - 1) >= all.size()) {
      Tensor scale = inputs.get(1);
      Tensor squared = inputs.get(4).add(norm.epsilon());
      all.add(all.get(2).mul(scale).div(squared.sqrt()).neg());
      all.add(all.get(1).mul(scale).div(squared).mul(-0.5));
    }
    return needed.stream().map(all::get).toList();
  }

  private Tensor defined(List<Tensor> inputs) {
    Tensor sets = inputs.get(0).reshape(planes.dim(0), norm.groups(), -1);
    Tensor centred = norm.kind() == Norm.Kind.RMS ? sets : centred(sets);
    return scaled(centred.div(meanOf(centred.square()).add(norm.epsilon()).sqrt()), inputs);
  }

  private Tensor definedGiven(List<Tensor> inputs) {
    Tensor centred = inputs.get(0).reshape(planes).sub(inputs.get(3).reshape(-1, 1));
    return scaled(centred.div(inputs.get(4).add(norm.epsilon()).sqrt().reshape(-1, 1)), inputs);
  }

  private List<Tensor> definedMoments(List<Tensor> inputs) {
    Tensor sets = inputs.get(0).reshape(planes);
    return List.of(meanOf(sets).reshape(-1), meanOf(centred(sets).square()).reshape(-1));
  }

  /** The second subtraction takes out the rounding error of the first mean. */
  private Tensor centred(Tensor sets) {
    Tensor near = sets.sub(meanOf(sets));
    return near.sub(meanOf(near));
  }

  private Tensor meanOf(Tensor sets) {
    return norm.kind() == Norm.Kind.BATCH ? sets.meanKeepDims(0, 2) : sets.meanKeepDims(2);
  }

  private Tensor scaled(Tensor normal, List<Tensor> inputs) {
    Tensor y = normal.reshape(planes);
    y = inputs.size() > 1 ? y.mul(inputs.get(1).reshape(-1, 1)) : y;
    y = inputs.size() > 2 ? y.add(inputs.get(2).reshape(-1, 1)) : y;
    return y.reshape(inputs.get(0).shape());
  }

  private Launch like(Tensor x, Shape stored) {
    return Launch.like(Value.of(x), op, x.shape(), stored);
  }

  private List<Launch> likeVectors(List<Tensor> vectors) {
    return vectors.stream().map(one -> like(one, Shape.of(one.shape().size()))).toList();
  }

  private static List<Operand<Object>> vectors(Pins pins, List<Tensor> vectors) {
    return vectors.stream()
        .map(one -> pins.operand(Value.of(one), Shape.of(one.shape().size())))
        .toList();
  }

  private static Value first(List<Tensor> inputs) {
    return Value.of(inputs.get(0));
  }

  private static List<Tensor> rest(List<Tensor> inputs) {
    return inputs.subList(1, inputs.size());
  }
}
