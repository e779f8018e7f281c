package org.isotensor.tck.internal.arithmetic;

import static org.isotensor.tck.internal.Samples.FLOATS;
import static org.isotensor.tck.internal.Samples.NARROW_FLOATS;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Sampler;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.compute.reference.Dense;

/** Checks that in reproducible mode no bit depends on what else is computed, or by how many. */
public final class InvarianceChecks {
  private static final int BATCH = 70;

  /** Their sizes lie on both sides of those at which products change their route or tile. */
  private static final List<Span> PARTS =
      List.of(
          new Span(2, 1),
          new Span(3, 1),
          new Span(BATCH - 1, 1),
          new Span(4, 2),
          new Span(11, 5),
          new Span(21, 13),
          new Span(1, 65));

  /** More than two of the largest parts that the host hands to a thread. */
  private static final int SPLIT_ELEMENTS = 140_000;

  /** An odd number, so that shares end within rows and vectors. */
  private static final int THREADS = 3;

  private InvarianceChecks() {}

  /** Returns them all. */
  public static List<Check> all() {
    return Stream.of(
            BatchedFamily.rowByRow()
                .flatMap(family -> family.checks("21.4", FLOATS, (c, t) -> rows(c, family, t))),
            // Only products have routes of their own for 16-bit operands.
            BatchedFamily.ofProducts()
                .checks("21.4", NARROW_FLOATS, (c, t) -> rows(c, BatchedFamily.ofProducts(), t)),
            HiddenKeyChecks.all(),
            FusingChecks.all(),
            Stream.concat(BatchedFamily.rowByRow(), Stream.of(BatchedFamily.acrossRows()))
                .flatMap(family -> family.checks("21.7", FLOATS, (c, t) -> threads(c, family, t))))
        .flatMap(Function.identity())
        .toList();
  }

  private static void rows(Context c, BatchedFamily family, DType dtype) {
    Backend backend = c.openReproducible();
    for (Batched batched : family.calls()) {
      try (Scope unused = backend.scope()) {
        List<Tensor> operands = new ArrayList<>(batched.operands(backend, dtype, BATCH));
        operands.set(0, withUnusualRows(operands.get(0)));
        Outcomes whole = outcomes(batched, operands, new Span(0, BATCH));
        for (Span part : PARTS) {
          whole
              .map(x -> part.of(x, 0))
              .require(
                  c.expect(batched.name()).with(dtype).with("rows " + part + " of " + BATCH),
                  outcomes(batched, operands, part));
        }
      }
    }
  }

  /** Runs a call on some rows, which are copied so that an engine gets whole tensors. */
  private static Outcomes outcomes(Batched batched, List<Tensor> operands, Span part) {
    int count = batched.batchedOperands();
    List<Tensor> shared = operands.subList(count, operands.size());
    return Outcomes.of(
        own -> batched.call().apply(Stream.concat(own.stream(), shared.stream()).toList()),
        operands.stream().limit(count).map(x -> part.of(x, 0).mul(1)).toList());
  }

  /** Kernels take other routes for a row that is far from 0, infinite or subnormal. */
  private static Tensor withUnusualRows(Tensor x) {
    double subnormal = x.dtype() == DType.FLOAT32 ? 1e-40 : 1e-310;
    return x.mul(inOneRow(x, 5, subnormal, 1))
        .add(inOneRow(x, 3, 100, 0))
        .add(inOneRow(x, 12, Double.POSITIVE_INFINITY, 0));
  }

  private static Tensor inOneRow(Tensor like, int row, double value, double elsewhere) {
    int[] column = IntStream.range(0, like.shape().rank()).map(a -> a == 0 ? BATCH : 1).toArray();
    return Dense.filled(like.dtype(), elsewhere, column).with(row, value).upload(like.backend());
  }

  private static void threads(Context c, BatchedFamily family, DType dtype) {
    Backend alone = withThreads(c, 1);
    Backend several = withThreads(c, THREADS);
    for (Batched batched : family.calls()) {
      try (Scope unused = alone.scope();
          Scope alsoUnused = several.scope()) {
        List<Tensor> operands = batched.operands(alone, dtype, SPLIT_ELEMENTS / batched.rowSize());
        Outcomes.of(batched.call(), operands)
            .require(
                c.expect(batched.name()).with(dtype).with(THREADS + " threads"),
                Outcomes.of(
                    batched.call(), operands.stream().map(x -> x.copyTo(several)).toList()));
      }
    }
  }

  private static Backend withThreads(Context c, int threads) {
    return c.open(
        options -> options.withReproducible(true).withSampler(Sampler.SHARED).withThreads(threads));
  }
}
