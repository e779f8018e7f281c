package org.isotensor.internal.ops;

import static org.isotensor.internal.ops.Attention.MASK;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;

/**
 * Gives attention's kernels a mask with one batch axis. Merging several might copy a view, which
 * can be far larger than its source, so a kernel then runs on one block of entries at a time.
 * Entries are independent and no tape sees the blocks, so they change no bit.
 */
final class MaskBlocks {
  /** Returns tensors whose first axis is the batch. */
  @FunctionalInterface
  interface Kernel {
    /**
     * Runs on some entries.
     *
     * @param inputs each with four axes
     * @param entries takes the same entries out of another tensor
     */
    List<Value> run(List<Tensor> inputs, UnaryOperator<Tensor> entries);
  }

  private MaskBlocks() {}

  /**
   * Takes the inputs of {@link Attention}, and returns the kernel's results for the whole batch.
   */
  static List<? extends Tensor> run(Core core, List<Tensor> inputs, Kernel kernel) {
    if (inputs.size() == MASK || inputs.get(MASK).shape().rank() == 4) {
      return kernel.run(inputs, x -> x);
    }
    return core.recorders.paused(
        () -> Composition.ofSeveral(core, Attention.OP, () -> blockByBlock(core, inputs, kernel)));
  }

  private static List<? extends Tensor> blockByBlock(
      Core core, List<Tensor> inputs, Kernel kernel) {
    List<Tensor> masks = blocks(inputs.get(MASK)).toList();
    if (masks.size() == 1) {
      return runOn(inputs, masks.get(0), x -> x, kernel);
    }
    List<List<Value>> results = new ArrayList<>();
    long done = 0;
    for (Tensor mask : masks) {
      long start = done;
      long end = start + mask.shape().dim(0);
      results.add(runOn(inputs, mask, x -> x.slice(0, start, end), kernel));
      done = end;
    }
    return IntStream.range(0, results.get(0).size())
        .mapToObj(
            i -> core.backend.concat(results.stream().<Tensor>map(all -> all.get(i)).toList(), 0))
        .toList();
  }

  private static List<Value> runOn(
      List<Tensor> inputs, Tensor mask, UnaryOperator<Tensor> entries, Kernel kernel) {
    return kernel.run(
        Stream.concat(inputs.stream().limit(MASK).map(entries), Stream.of(mask)).toList(), entries);
  }

  private static Stream<Tensor> blocks(Tensor mask) {
    Value view = Value.of(mask);
    Shape merged = Attention.inFourAxes(mask.shape());
    if (mask.shape().rank() == 4 || !view.isPending() || view.pendingStrides(merged) != null) {
      return Stream.of(mask.reshape(merged));
    }
    return LongStream.range(0, mask.shape().dim(0))
        .boxed()
        .flatMap(i -> blocks(mask.slice(0, i, i + 1).squeeze(0)));
  }
}
