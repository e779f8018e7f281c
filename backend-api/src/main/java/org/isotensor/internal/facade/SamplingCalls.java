package org.isotensor.internal.facade;

import java.util.List;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.ops.Choice;
import org.isotensor.internal.ops.FamilyDraw;
import org.isotensor.internal.ops.RandomOps;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.shape.Checks;
import org.isotensor.random.Distribution;
import org.isotensor.random.Family;
import org.isotensor.random.Replacement;
import org.isotensor.random.Seed;

/** Implements {@link org.isotensor.BackendSampling}. */
interface SamplingCalls extends Backend, Core.Holder {
  RandomOps randomOps();

  @Override
  default Tensor random(Distribution distribution, Shape shape, DType dtype, Seed seed) {
    return random(distribution, shape, dtype, seed, whole(shape));
  }

  @Override
  default Tensor random(Distribution distribution, Shape shape, DType dtype) {
    return randomOps().random(distribution, shape, dtype, seeds()::next, whole(shape));
  }

  @Override
  default Tensor random(
      Distribution distribution, Shape shape, DType dtype, Seed seed, Region region) {
    return randomOps().random(distribution, shape, dtype, given("random", seed), region);
  }

  @Override
  default Tensor random(
      Family family, List<Tensor> parameters, Shape shape, DType dtype, Seed seed) {
    return random(family, parameters, shape, dtype, seed, whole(shape));
  }

  @Override
  default Tensor random(Family family, List<Tensor> parameters, Shape shape, DType dtype) {
    return new FamilyDraw(core(), family, shape, dtype, whole(shape))
        .ofTensors(parameters, seeds()::next);
  }

  @Override
  default Tensor random(
      Family family, List<Tensor> parameters, Shape shape, DType dtype, Seed seed, Region region) {
    return new FamilyDraw(core(), family, shape, dtype, region)
        .ofTensors(parameters, given("random", seed));
  }

  @Override
  default Tensor categorical(Tensor logits, int count, Seed seed) {
    return Choice.byLogits(core(), logits).draw(count, given("categorical", seed));
  }

  @Override
  default Tensor categorical(Tensor logits, int count) {
    return Choice.byLogits(core(), logits).draw(count, seeds()::next);
  }

  @Override
  default Tensor categorical(Tensor logits, Shape shape, Seed seed, Region region) {
    return Choice.byLogits(core(), logits).draw(shape, given("categorical", seed), region);
  }

  @Override
  default Tensor choice(Tensor weights, int count, Replacement replacement, Seed seed) {
    return Choice.byWeights(core(), weights, replacement).draw(count, given("choice", seed));
  }

  @Override
  default Tensor choice(Tensor weights, int count, Replacement replacement) {
    return Choice.byWeights(core(), weights, replacement).draw(count, seeds()::next);
  }

  @Override
  default Tensor choice(
      Tensor weights, Shape shape, Replacement replacement, Seed seed, Region region) {
    return Choice.byWeights(core(), weights, replacement)
        .draw(shape, given("choice", seed), region);
  }

  @Override
  default Tensor permutation(int n, Seed seed) {
    return randomOps().permutation(n, given("permutation", seed));
  }

  @Override
  default Tensor permutation(int n) {
    return randomOps().permutation(n, seeds()::next);
  }

  @Override
  default Tensor shuffle(Tensor x, int axis, Seed seed) {
    return randomOps().shuffle(x, axis, given("shuffle", seed));
  }

  @Override
  default Tensor shuffle(Tensor x, int axis) {
    return randomOps().shuffle(x, axis, seeds()::next);
  }

  private static Region whole(Shape shape) {
    return Region.all(Checks.notNull("random", "shape", shape));
  }

  private static Supplier<Seed> given(String op, Seed seed) {
    Checks.notNull(op, "seed", seed);
    return () -> seed;
  }
}
