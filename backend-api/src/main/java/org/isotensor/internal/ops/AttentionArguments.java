package org.isotensor.internal.ops;

import static org.isotensor.internal.ops.Attention.inFourAxes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.isotensor.AttentionOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Composition;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Checks;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.internal.transfer.Constants;

/**
 * The checked arguments of attention, and their way to the four axes that {@link Attention} takes.
 *
 * @param operands the queries, the keys, the values and the mask, if there is one
 */
record AttentionArguments(List<Value> operands, AttentionOptions options) {
  private static final String OP = Attention.OP;

  static AttentionArguments check(
      Value queries, Tensor keys, Tensor values, AttentionOptions options) {
    List<Value> operands = new ArrayList<>();
    operands.add(queries);
    operands.add(queries.alike(OP, "keys", keys));
    operands.add(queries.alike(OP, "values", values));
    checkShapes(queries.shape(), keys.shape(), values.shape());
    Checks.notNull(OP, "options", options)
        .mask()
        .ifPresent(mask -> operands.add(checkMask(queries, keys.shape().dim(-2), mask)));
    return new AttentionArguments(operands, options);
  }

  Value attend() {
    if (operands.get(0).isNarrow()) {
      return Narrow.compose(
          OP,
          operands,
          wide -> new AttentionArguments(wide.stream().map(Value::of).toList(), options).attend());
    }
    Value queries = operands.get(0);
    Core core = queries.core;
    Shape given = queries.shape();
    Shape shape = Shapes.withDim(OP, given, given.rank() - 1, operands.get(2).shape().dim(-1));
    core.checkResult(OP, queries.dtype(), shape);
    long keyLength = operands.get(1).shape().dim(-2);
    if (shape.size() == 0 || keyLength == 0) {
      Value zeros = Constants.zeros(core, OP, queries.dtype(), shape);
      operands.stream().filter(x -> x.dtype().isFloat()).forEach(zeros::flatIn);
      return zeros;
    }
    if (hasRaggedMask()) {
      return Composition.of(core, OP, this::entryByEntry);
    }
    double scale = options.scale().orElse(1 / Math.sqrt((double) given.dim(-1)));
    long offset = options.causalOffset().orElse(keyLength);
    Attention attention =
        new Attention(core, scale, Math.max(-given.dim(-2), Math.min(keyLength - 1, offset)));
    return Composition.of(
        core,
        OP,
        () -> {
          List<Tensor> inputs = IntStream.range(0, operands.size()).mapToObj(this::input).toList();
          // A kernel takes no empty operand.
          return (given.dim(-1) == 0 ? attention.compose(inputs) : attention.apply(inputs))
              .reshape(shape);
        });
  }

  private Tensor input(int index) {
    Shape shape = operands.get(index).shape();
    boolean keepsItsAxes = index == Attention.MASK && shape.rank() > 4;
    return operands.get(index).reshape(keepsItsAxes ? shape : inFourAxes(shape));
  }

  /**
   * Returns whether the mask repeats along some batch axes only, so that they cannot be merged.
   * Shapes alone must decide, since the route decides the order in which a tape adds gradients.
   */
  private boolean hasRaggedMask() {
    if (operands.size() == Attention.MASK) {
      return false;
    }
    long entries = inFourAxes(operands.get(Attention.MASK).shape()).dim(0);
    return entries > 1 && entries < inFourAxes(operands.get(0).shape()).dim(0);
  }

  private Tensor entryByEntry() {
    Value queries = operands.get(0);
    List<Tensor> results =
        LongStream.range(0, queries.shape().dim(0))
            .<Tensor>mapToObj(
                i ->
                    new AttentionArguments(
                            operands.stream().map(x -> entry(x, i)).toList(), options)
                        .attend())
            .toList();
    return queries.backend().stack(results, 0);
  }

  private Value entry(Value x, long index) {
    if (x.shape().rank() < operands.get(0).shape().rank()) {
      return x;
    }
    long start = Math.min(index, x.shape().dim(0) - 1);
    return Value.of(x.slice(0, start, start + 1).squeeze(0));
  }

  private static void checkShapes(Shape queries, Shape keys, Shape values) {
    int rank = queries.rank();
    if (rank < 2) {
      throw Checks.invalid(
          OP, "the shape of the queries", queries, "[..., heads, length, size] or [length, size]");
    }
    if (!startsAlike(queries, keys, rank - 3) || keys.dim(-1) != queries.dim(-1)) {
      throw Checks.invalid(
          OP,
          "the shape of keys",
          keys,
          "that of the queries, " + queries + ", but for the heads and the length");
    }
    if (!startsAlike(keys, values, rank - 1)) {
      throw Checks.invalid(
          OP, "the shape of values", values, "that of keys, " + keys + ", but for the last axis");
    }
    long heads = rank == 2 ? 1 : queries.dim(-3);
    long keyHeads = rank == 2 ? 1 : keys.dim(-3);
    if (keyHeads == 0 ? heads != 0 : heads % keyHeads != 0) {
      throw Checks.invalid(
          OP, "the number of key heads", keyHeads, "a divisor of the queries' " + heads + " heads");
    }
  }

  private static boolean startsAlike(Shape a, Shape b, int axes) {
    return a.rank() == b.rank() && IntStream.range(0, axes).allMatch(i -> a.dim(i) == b.dim(i));
  }

  private static Value checkMask(Value queries, long keyLength, Tensor given) {
    Value mask = queries.core.own(OP, "mask", given);
    if (mask.dtype() != DType.BOOL && mask.dtype() != queries.dtype()) {
      throw Checks.invalid(
          OP,
          "the dtype of mask",
          mask.dtype(),
          DType.BOOL + " or " + queries.dtype() + "; use cast");
    }
    int rank = queries.shape().rank();
    Shape scores = Shapes.withDim(OP, queries.shape(), rank - 1, keyLength);
    boolean fits = mask.shape().rank() <= rank;
    for (int axis = 1; fits && axis <= mask.shape().rank(); axis++) {
      fits = mask.shape().dim(-axis) == 1 || mask.shape().dim(-axis) == scores.dim(-axis);
    }
    if (!fits) {
      throw Checks.invalid(
          OP, "the shape of mask", mask.shape(), "one that broadcasts to the scores' " + scores);
    }
    return mask;
  }
}
