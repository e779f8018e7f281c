package org.isotensor.tck.internal.coverage;

import static java.lang.Float.NEGATIVE_INFINITY;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Feature;

/**
 * Kernels along one axis of more than 2^24 elements, where a position no longer fits a float32. The
 * reference would take too long, so the operand is a few marks among zeros, and the answer is
 * stated.
 */
final class LongAxes {
  /** The values of the marks. Each sum of some of them is exact, and tells which they were. */
  private static final float[] VALUES = {1, 2, 4, 8, 16};

  private static final int LAST = VALUES.length - 1;

  private final Context c;
  private final Backend k;
  private final int length;

  /** Odd, so that the nearest float32 is another position. */
  private final int[] positions;

  private final Sparse marked;

  private LongAxes(Context c, int limit) {
    this.c = c;
    this.k = c.backend();
    this.length = limit + 44;
    this.positions = new int[] {5, (1 << 16) + 1, (1 << 20) + 1, limit + 1, length - 3};
    Sparse x = Sparse.filled(0, length);
    for (int i = 0; i < positions.length; i++) {
      x = x.with(positions[i], VALUES[i]);
    }
    this.marked = x;
  }

  static Stream<Check> checks() {
    return Stream.of(
            checks("9.2", "sum", LongAxes::sum),
            checks("9.4", "extreme", LongAxes::extreme),
            checks("9.5", "argExtreme", LongAxes::argExtreme, INT64),
            checks("9.6", "argsort", LongAxes::argsort, INT64),
            checks("9.7", "cumsum", LongAxes::cumsum),
            checks("10.2", "transpose", LongAxes::transpose),
            checks("10.2", "flip", LongAxes::flip),
            checks("10.4", "slice", LongAxes::slice),
            checks("10.5", "concat", LongAxes::concat),
            checks("11.2", "gather", LongAxes::gather, INT32),
            checks("11.4", "scatterAdd", LongAxes::scatterAdd, INT32),
            checks("12.2", "matmul", LongAxes::matmul),
            checks("12.5", "softmax", LongAxes::softmax),
            checks("12.5", "logSoftmax", LongAxes::logSoftmax),
            checks("16.6", "crossEntropy", LongAxes::crossEntropy, INT32),
            checks("16.7", "crossEntropyGradient", LongAxes::crossEntropyGradient, INT32))
        .flatMap(some -> some);
  }

  private static Stream<Check> checks(
      String rule, String kernel, Consumer<LongAxes> body, DType... needs) {
    String title = kernel + " along an axis past ";
    return Stream.of(
            Check.of(rule, title + "2^24 elements", c -> body.accept(new LongAxes(c, 1 << 24)))
                .needs(Feature.LARGE_TENSORS),
            Check.of(rule, title + "2 GiB", c -> body.accept(new LongAxes(c, Sizes.HUGE)))
                .needs(Feature.HUGE_TENSORS))
        .map(check -> check.needs(needs));
  }

  private void sum() {
    gives(Sparse.filled(31), "sum", marked, Tensor::sum);
  }

  private void extreme() {
    gives(Sparse.filled(VALUES[LAST]), "max", marked, Tensor::max);
  }

  private void argExtreme() {
    Expect expect = expect("argmax", marked);
    expect.equal("index", positions[LAST], marked.upload(k).argmax(0).toLong());
  }

  private void argsort() {
    Tensor largest = marked.upload(k).argsort(0).slice(0, -positions.length, length);
    expect("the end of argsort", marked)
        .exact(Arrays.stream(positions).asLongStream().toArray(), largest.toLongArray());
  }

  private void cumsum() {
    Sparse upAndDown = marked;
    for (int i = 0; i < positions.length; i++) {
      upAndDown = upAndDown.with(positions[i] + 1L, -VALUES[i]);
    }
    gives(marked, "cumsum", upAndDown, x -> x.cumsum(0));
  }

  private void transpose() {
    long half = length / 2;
    Sparse pairs = marked.moved(at -> at % half * 2 + at / half, half, 2);
    gives(pairs, "transpose of two rows", marked, x -> x.reshape(2, half).transpose());
  }

  private void flip() {
    gives(marked.moved(at -> length - 1 - at, length), "flip", marked, Tensor::flip);
  }

  private void slice() {
    int far = positions[LAST - 1];
    Sparse mark = Sparse.filled(0, 2).with(0, VALUES[LAST - 1]);
    gives(mark, "slice from " + far, marked, x -> x.slice(0, far, far + 2L));
    gives(mark.moved(at -> 1, 2), "slice by " + far, marked, x -> x.slice(0, 0, length, far));
  }

  private void concat() {
    Sparse longer = marked.moved(at -> at + 1, length + 2L).with(0, 3).with(length + 1L, 3);
    Tensor end = k.constant(3, Shape.of(1));
    gives(longer, "concat between two elements", marked, x -> end.concat(0, x, end));
  }

  private void gather() {
    Tensor found = marked.upload(k).gather(indices(), 0);
    expect("gather at " + Arrays.toString(positions), marked)
        .tensor(Elements.ofArray(VALUES), Shape.of(VALUES.length), found);
  }

  private void scatterAdd() {
    Tensor updates = k.tensor(VALUES, Shape.of(VALUES.length));
    gives(
        marked,
        "scatterAdd at " + Arrays.toString(positions),
        Sparse.filled(0, length),
        x -> x.scatterAdd(indices(), updates, 0));
  }

  private void matmul() {
    gives(Sparse.filled(341), "matmul with itself", marked, x -> x.matmul(x));
  }

  private void softmax() {
    gives(oneMark(0, 1), "softmax", oneMark(NEGATIVE_INFINITY, 3), x -> x.softmax(0));
  }

  private void logSoftmax() {
    Sparse masked = oneMark(NEGATIVE_INFINITY, 3);
    gives(oneMark(NEGATIVE_INFINITY, 0), "logSoftmax", masked, x -> x.logSoftmax(0));
  }

  private void crossEntropy() {
    Tensor label = k.constant(positions[LAST], Shape.of(), INT32);
    gives(
        Sparse.filled(0),
        "crossEntropy",
        oneMark(NEGATIVE_INFINITY, 3),
        x -> x.crossEntropy(label));
  }

  private void crossEntropyGradient() {
    int far = positions[LAST - 1];
    Tensor label = k.constant(far, Shape.of(), INT32);
    gives(
        oneMark(0, 1).with(far, -1),
        "the gradient of crossEntropy for the label " + far,
        oneMark(NEGATIVE_INFINITY, 3),
        x -> {
          try (Tape tape = k.tape()) {
            tape.watch(x);
            return tape.gradient(x.crossEntropy(label), x);
          }
        });
  }

  private Sparse oneMark(float background, float value) {
    return Sparse.filled(background, length).with(positions[LAST], value);
  }

  private Tensor indices() {
    return k.tensor(positions, Shape.of(positions.length));
  }

  private Expect expect(String operation, Sparse x) {
    return c.expect(
        "%s of float32%s, all %s but %s"
            .formatted(operation, x.shape(), x.background(), x.marks()));
  }

  private void gives(Sparse answer, String operation, Sparse x, UnaryOperator<Tensor> call) {
    try (Scope unused = k.scope()) {
      answer.require(expect(operation, x), call.apply(x.upload(k)));
    }
  }
}
