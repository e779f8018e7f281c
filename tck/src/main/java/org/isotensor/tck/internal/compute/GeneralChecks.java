package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT64;
import static org.isotensor.tck.internal.compute.Family.ALL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Threads;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Expected;

/** Section 6: what holds for every operation, checked on the small cases of all the other rules. */
final class GeneralChecks {
  private static final int SAMPLES_PER_OPERATION = 4;

  private final List<Family> families;

  GeneralChecks(List<Family> families) {
    this.families = families.stream().filter(Family::isSmall).toList();
  }

  Stream<Check> checks() {
    return Stream.of(
            Check.each("6.3", "operands and results are independent", ALL, this::independence),
            Check.each("6.4", "only the result remains", ALL, this::remains),
            Check.each("6.5", "results serve as operands", ALL, this::chains),
            Check.each("6.6", "overrides agree with defaults", ALL, this::overrides),
            Check.each("6.7", "threads share operands", List.of(FLOAT32, INT64), this::threads))
        .flatMap(List::stream);
  }

  private Stream<Case> cases(Context c, DType dtype) {
    Stream.Builder<Case> all = Stream.builder();
    families.stream()
        .filter(family -> family.applies(dtype, c.backend().dtypes()))
        .forEach(family -> family.forEach(dtype, c.backend().maxRank(), all));
    return all.build();
  }

  private List<Case> valid(Context c, DType dtype) {
    return cases(c, dtype).filter(one -> one.refusal() == null).toList();
  }

  /**
   * Returns a few cases of each method whose first operand has two axes that a view can confuse.
   */
  private List<Case> samples(Context c, DType dtype, int most) {
    Map<String, Integer> taken = new HashMap<>();
    List<Case> samples = new ArrayList<>();
    for (Case one : valid(c, dtype)) {
      int[] dims = one.operands().get(0).dims();
      if (Dims.size(dims) > 0
          && Arrays.stream(dims).filter(dim -> dim > 1).count() > 1
          && taken.merge(one.op().name(), 1, Integer::sum) <= most) {
        samples.add(one);
      }
    }
    return samples;
  }

  private void independence(Context c, DType dtype) {
    for (Case one : valid(c, dtype)) {
      Expect expect = one.expect(c);
      try (Scope unused = c.backend().scope()) {
        List<Tensor> operands = one.upload(c.backend());
        Tensor first = one.call(expect, operands);
        Dense result = Dense.read(first);
        requireUnchanged(expect.with("after the call"), one, operands);
        first.close();
        requireUnchanged(expect.with("after its result closed"), one, operands);
        Tensor second = one.call(expect, operands);
        operands.forEach(Tensor::close);
        // New tensors take over freed memory, which would else still hold the right values.
        one.operands().forEach(x -> c.backend().constant(1, x.shape(), x.dtype()));
        one.expected()
            .besides(result)
            .require(expect.with("result after its operands closed"), Dense.read(second));
      }
    }
  }

  private static void requireUnchanged(Expect expect, Case one, List<Tensor> operands) {
    for (int i = 0; i < operands.size(); i++) {
      Expected.copy(one.operands().get(i))
          .require(expect.with("operand " + i), Dense.read(operands.get(i)));
    }
  }

  private void remains(Context c, DType dtype) {
    Backend k = c.backend();
    cases(c, dtype)
        .forEach(
            one -> {
              Expect expect = one.expect(c);
              try (Scope unused = k.scope()) {
                List<Tensor> operands = one.upload(k);
                Holdings before = Holdings.of(c);
                Class<? extends RuntimeException> refusal = one.refusal();
                if (refusal == null) {
                  one.call(expect, operands).close();
                } else {
                  expect.refused(refusal, () -> one.op().call().apply(operands).close());
                }
                expect.equal("what is held after the call", before, Holdings.of(c));
                // Until this use, the collector cannot take an operand out of the count.
                operands.forEach(Tensor::close);
              }
            });
  }

  private void chains(Context c, DType dtype) {
    for (Case one : samples(c, dtype, SAMPLES_PER_OPERATION)) {
      Expected expected = one.expected();
      for (Route route : Route.values()) {
        Expect expect = one.expect(c).with("operands " + route);
        try (Scope unused = c.backend().scope()) {
          Tensor result =
              one.call(
                  expect, one.operands().stream().map(x -> route.make(c.backend(), x)).toList());
          expected.require(expect, Dense.read(result));
          if (result.shape().rank() > 0) {
            Op reader = route.reader();
            expected
                .moved(y -> reader.reference().apply(List.of(y)).values())
                .require(
                    expect.with("then " + reader),
                    Dense.read(reader.call().apply(List.of(result))));
          }
        }
      }
    }
  }

  private void overrides(Context c, DType dtype) {
    Backend defaults = c.openWithoutOverrides();
    for (Case one : valid(c, dtype)) {
      Expect expect = one.expect(c);
      Expected expected = one.expected();
      Dense byDefault = one.result(expect, defaults);
      expected.require(expect.with("without overrides"), byDefault);
      expected
          .besides(byDefault)
          .require(expect.with("against the default"), one.result(expect, c.backend()));
    }
  }

  private void threads(Context c, DType dtype) {
    List<Runnable> calls = new ArrayList<>();
    for (Case one : samples(c, dtype, 1)) {
      Expect expect = one.expect(c).with("on " + Threads.COUNT + " threads");
      Expected expected = one.expected();
      List<Tensor> shared = one.upload(c.backend());
      calls.add(
          () -> {
            try (Tensor result = one.call(expect, shared)) {
              expected.require(expect, Dense.read(result));
            }
          });
    }
    Threads.run(c.expect("operations"), Threads.COUNT, unused -> calls.forEach(Runnable::run));
  }
}
