package org.isotensor.tck.internal.coverage;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * One way to reach one result of a kernel through the public API, in one dtype and at any size of a
 * form.
 *
 * @param rule the rule that a wrong result breaks
 * @param sample a result at the form's small size, for its dtype and shape
 * @param growth the first axis to whose length the result's size is proportional; a scalar has none
 */
record Variant(
    Form form,
    String rule,
    DType dtype,
    Function<Size, Op> op,
    List<Input> inputs,
    Expected sample,
    Optional<Character> growth,
    Coupling coupling) {

  static Variant of(
      Form form, String rule, DType dtype, Function<Size, Op> op, List<Input> inputs) {
    Size small = form.small();
    Expected sample = onOnes(dtype, op, inputs, small);
    Optional<Character> growth =
        small
            .letters()
            .filter(
                axis ->
                    onOnes(dtype, op, inputs, small.times(axis, 2)).values().size()
                        == 2 * sample.values().size())
            .findFirst();
    return new Variant(form, rule, dtype, op, inputs, sample, growth, Coupling.NONE);
  }

  Variant with(Coupling other) {
    return new Variant(form, rule, dtype, op, inputs, sample, growth, other);
  }

  /** Returns the dtypes that an engine must hold, this one's first. */
  List<DType> needs() {
    return Stream.of(
            Stream.of(dtype), inputs.stream().map(in -> in.dtype(dtype)), Stream.of(sample.dtype()))
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  /** Returns the positions of the inputs that the kernel gets as tensors. */
  int[] operands() {
    return IntStream.range(0, inputs.size()).filter(i -> inputs.get(i).isOperand()).toArray();
  }

  /** Says whether the result has the form's first axis, which a sum over the batch has not. */
  boolean hasResultForEachEntry() {
    return growth.equals(form.small().letters().findFirst());
  }

  /** Returns the part of a size that the reference computes. */
  Size block(Size size) {
    return size.withOuter(coupling.period(size.outer()));
  }

  /** Returns a size at which the largest input or the result has more elements than this. */
  Size beyond(int elements) {
    Size one = form.large().get(0).withOuter(1);
    int resultEntry = hasResultForEachEntry() ? onOnes(dtype, op, inputs, one).values().size() : 1;
    int largestEntry =
        inputs.stream()
            .filter(in -> Dims.size(in.dims(one)) < Dims.size(in.dims(one.withOuter(2))))
            .mapToInt(in -> Dims.size(in.dims(one)))
            .reduce(resultEntry, Math::max);
    // A whole period lies beyond, so that each kind of entry does.
    int outer = elements / largestEntry + 1 + Repeated.PERIOD;
    return one.withOuter(
        coupling == Coupling.NONE ? outer : outer + Math.floorMod(-outer, Repeated.PERIOD));
  }

  Trial trial(Size size, Filling filling, RandomGenerator random) {
    return trial(size, position -> filling, random);
  }

  /** Draws a call, with a filling for each position. */
  Trial trial(Size size, IntFunction<Filling> fillings, RandomGenerator random) {
    Size block = block(size);
    List<Repeated> operands =
        IntStream.range(0, inputs.size())
            .mapToObj(
                i ->
                    new Repeated(
                        inputs.get(i).draw(dtype, block, fillings.apply(i), random),
                        Dims.shape(inputs.get(i).dims(size))))
            .toList();
    return new Trial(this, size, operands);
  }

  private static Expected onOnes(
      DType dtype, Function<Size, Op> op, List<Input> inputs, Size size) {
    RandomGenerator random = new SplittableRandom(0);
    List<Dense> operands =
        inputs.stream().map(in -> in.draw(dtype, size, Filling.all(1), random)).toList();
    return op.apply(size).reference().apply(operands);
  }
}
