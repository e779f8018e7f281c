package org.isotensor.tck;

import static org.isotensor.tck.Fault.fault;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.Operand;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Indices;
import org.isotensor.tck.internal.random.Reference;

/** Engines that get random numbers wrong, each caught by the rule that it breaks. */
final class RandomFaults {
  private RandomFaults() {}

  static List<Fault> all() {
    AtomicLong clock = new AtomicLong();
    return List.of(
        fault(
            "3.1",
            "uses another generator",
            () ->
                new EagerEngine() {
                  @Override
                  public Block random(
                      Distribution distribution, DType dtype, Shape shape, Seed seed) {
                    return uniform(dtype, shape, seed);
                  }
                },
            "seed 0:0",
            "shape [9]",
            "first bad index 0: expected 0.2110154"),
        fault(
            "3.2",
            "inverts p",
            () ->
                drawing(
                    d ->
                        d instanceof Distribution.Bernoulli b
                            ? Distribution.bernoulli(1 - b.p())
                            : d,
                    seed -> seed),
            "Bernoulli[p=0.9]",
            "first bad index"),
        fault(
            "3.3",
            "ignores the seed",
            () -> drawing(d -> d, seed -> Seed.of(42)),
            "the same values as for seed 0:0"),
        fault(
            "3.3",
            "ignores the seeds high bits",
            () -> drawing(d -> d, seed -> Seed.of(seed.first() & 0xffffffffL, seed.second())),
            "seed 1:0",
            "the same values as for seed 1099511627777:0"),
        fault(
            "3.4",
            "reaches the upper bound",
            () ->
                new HeapEngine() {
                  @Override
                  public Block random(
                      Distribution distribution, DType dtype, Shape shape, Seed seed) {
                    Distribution.Uniform range = (Distribution.Uniform) distribution;
                    Elements unit =
                        Reference.values(
                            Distribution.uniform(0, 1), dtype, seed, (int) shape.size());
                    return filled(
                        dtype,
                        shape,
                        i -> unit.value(i) * (range.max() - range.min()) + range.min());
                  }
                },
            "below 1001.0, actual 1001.0"),
        fault(
            "3.4",
            "takes the logarithm of zero",
            () ->
                new HeapEngine() {
                  @Override
                  public Block random(
                      Distribution distribution, DType dtype, Shape shape, Seed seed) {
                    double u0 =
                        Reference.values(Distribution.uniform(0, 1), dtype, seed, 1).value(0);
                    return u0 == 0 && distribution instanceof Distribution.Normal
                        ? filled(dtype, shape, i -> Math.sqrt(-2 * Math.log(u0)))
                        : null;
                  }
                },
            "seed 1056968:0",
            "expected a finite number, actual Infinity"),
        fault(
            "3.5",
            "draws in column major order",
            () ->
                new HeapEngine() {
                  @Override
                  public Block random(
                      Distribution distribution, DType dtype, Shape shape, Seed seed) {
                    Elements values =
                        Reference.values(distribution, dtype, seed, (int) shape.size());
                    return filled(dtype, shape, i -> values.value(Indices.columnMajor(i, shape)));
                  }
                },
            "shape [4, 2, 2]",
            "first bad index 1 = [0, 0, 1]"),
        fault(
            "3.7",
            "counts draws itself",
            () -> {
              AtomicLong draws = new AtomicLong();
              return drawing(d -> d, seed -> Seed.of(draws.incrementAndGet()));
            },
            "Uniform[",
            "first bad index 0"),
        fault(
            "3.8",
            "is two percent too wide",
            () -> drawing(RandomFaults::widened, seed -> seed),
            "Uniform[min=-3.0, max=7.0]",
            "seed 2026:7",
            "variance 8.6",
            "first bad index 0"),
        fault(
            "3.9",
            "sums float32 one by one",
            () ->
                new HeapEngine() {
                  @Override
                  public Block sum(Operand<Block> x) {
                    float total = 0;
                    for (int i = 0; i < x.shape().size(); i++) {
                      total += (float) x.handle().value(i);
                    }
                    float sum = total;
                    return x.shape().size() == x.shape().dim(1)
                        ? filled(x.dtype(), Shape.of(1, 1), i -> sum)
                        : null;
                  }
                },
            "reduced by the engine",
            "float32",
            " within "),
        fault(
            "3.10",
            "overrides random almost right",
            () ->
                drawing(
                    d ->
                        d instanceof Distribution.Normal n
                            ? Distribution.normal(n.mean(), n.stddev() * (1 + 0x1p-23))
                            : d,
                    seed -> seed),
            "Normal[",
            "against the default"),
        fault(
            "3.11",
            "has a sampler two percent too wide",
            () -> samplingNormal(random -> 1.02 * random.nextGaussian()),
            "Normal[",
            "variance: expected 0.0625"),
        fault(
            "3.11",
            "has a sampler with the right moments and the wrong shape",
            () ->
                samplingNormal(
                    random ->
                        2 * (random.nextDouble() + random.nextDouble() + random.nextDouble()) - 3),
            "Normal[",
            "chi-square test"),
        fault(
            "3.11",
            "has a sampler that restarts half way",
            () ->
                new EagerEngine() {
                  @Override
                  public Block uniform(DType dtype, Shape shape, Seed seed) {
                    Block block = super.uniform(dtype, shape, seed);
                    System.arraycopy(
                        block.bits, 0, block.bits, block.bits.length / 2, block.bits.length / 2);
                    return block;
                  }
                },
            "correlation at lag 500000"),
        fault(
            "3.12",
            "has a sampler that takes the logarithm of zero",
            () -> samplingNormal(random -> Math.sqrt(-2 * Math.log(random.nextInt(4096) / 4096.0))),
            "Normal[",
            "actual NaN"),
        fault(
            "3.13",
            "has a sampler that takes seed zero for unseeded",
            () ->
                new EagerEngine() {
                  @Override
                  SplittableRandom generator(Seed seed) {
                    return super.generator(
                        seed.equals(Seed.of(0)) ? Seed.of(-1, clock.incrementAndGet()) : seed);
                  }
                },
            "seed 0:0, drawn again"),
        fault(
            "3.13",
            "has a sampler with state on each thread",
            () ->
                new EagerEngine() {
                  @Override
                  SplittableRandom generator(Seed seed) {
                    return super.generator(seed.fold(Thread.currentThread().getName()));
                  }
                },
            "while other threads draw"),
        fault(
            "3.14",
            "lets its sampler draw for the shared stream",
            () ->
                new EagerEngine() {
                  @Override
                  public Block random(
                      Distribution distribution, DType dtype, Shape shape, Seed seed) {
                    return distribution instanceof Distribution.TruncatedNormal
                        ? normal(dtype, shape, seed)
                        : null;
                  }
                },
            "TruncatedNormal[",
            "first bad index 0"));
  }

  private static Distribution widened(Distribution distribution) {
    return distribution instanceof Distribution.Uniform range
        ? Distribution.uniform(range.min() * 1.02, range.max() * 1.02)
        : distribution;
  }

  /** An engine whose own generator is the right one, but is given the wrong arguments. */
  private static HeapEngine drawing(
      UnaryOperator<Distribution> distributions, UnaryOperator<Seed> seeds) {
    return new HeapEngine() {
      @Override
      public Block random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
        Elements values =
            Reference.values(
                distributions.apply(distribution), dtype, seeds.apply(seed), (int) shape.size());
        return filled(dtype, shape, values::value);
      }
    };
  }

  private static HeapEngine samplingNormal(ToDoubleFunction<SplittableRandom> draw) {
    return new EagerEngine() {
      @Override
      public Block normal(DType dtype, Shape shape, Seed seed) {
        SplittableRandom random = generator(seed);
        return filled(dtype, shape, i -> draw.applyAsDouble(random));
      }
    };
  }
}
