package org.isotensor.tck;

import static org.isotensor.tck.Harness.assertCaught;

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
import org.junit.jupiter.api.Test;

/** Engines that get random numbers wrong, each caught by the rule that it breaks. */
class FaultyRandomTest {
  @Test
  void usesAnotherGenerator() {
    assertCaught(
        "3.1",
        () ->
            new EagerEngine() {
              @Override
              public Block random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
                return uniform(dtype, shape, seed);
              }
            },
        "seed 0:0",
        "shape [9]",
        "first bad index 0: expected 0.2110154");
  }

  @Test
  void invertsP() {
    assertCaught(
        "3.2",
        () ->
            drawing(
                d -> d instanceof Distribution.Bernoulli b ? Distribution.bernoulli(1 - b.p()) : d,
                seed -> seed),
        "Bernoulli[p=0.9]",
        "first bad index");
  }

  @Test
  void ignoresTheSeed() {
    assertCaught(
        "3.3", () -> drawing(d -> d, seed -> Seed.of(42)), "the same values as for seed 0:0");
  }

  @Test
  void ignoresTheSeedsHighBits() {
    assertCaught(
        "3.3",
        () -> drawing(d -> d, seed -> Seed.of(seed.first() & 0xffffffffL, seed.second())),
        "seed 1:0",
        "the same values as for seed 1099511627777:0");
  }

  @Test
  void reachesTheUpperBound() {
    assertCaught(
        "3.4",
        () ->
            new HeapEngine() {
              @Override
              public Block random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
                Distribution.Uniform range = (Distribution.Uniform) distribution;
                Elements unit =
                    Reference.values(Distribution.uniform(0, 1), dtype, seed, (int) shape.size());
                return filled(
                    dtype, shape, i -> unit.value(i) * (range.max() - range.min()) + range.min());
              }
            },
        "below 1001.0, actual 1001.0");
  }

  @Test
  void takesTheLogarithmOfZero() {
    assertCaught(
        "3.4",
        () ->
            new HeapEngine() {
              @Override
              public Block random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
                double u0 = Reference.values(Distribution.uniform(0, 1), dtype, seed, 1).value(0);
                return u0 == 0 && distribution instanceof Distribution.Normal
                    ? filled(dtype, shape, i -> Math.sqrt(-2 * Math.log(u0)))
                    : null;
              }
            },
        "seed 1056968:0",
        "expected a finite number, actual Infinity");
  }

  @Test
  void drawsInColumnMajorOrder() {
    assertCaught(
        "3.5",
        () ->
            new HeapEngine() {
              @Override
              public Block random(Distribution distribution, DType dtype, Shape shape, Seed seed) {
                Elements values = Reference.values(distribution, dtype, seed, (int) shape.size());
                return filled(dtype, shape, i -> values.value(Indices.columnMajor(i, shape)));
              }
            },
        "shape [4, 2, 2]",
        "first bad index 1 = [0, 0, 1]");
  }

  @Test
  void isTwoPercentTooWide() {
    assertCaught(
        "3.8",
        () -> drawing(FaultyRandomTest::widened, seed -> seed),
        "Uniform[min=-3.0, max=7.0]",
        "seed 2026:7",
        "variance 8.6",
        "first bad index 0");
  }

  @Test
  void sumsFloat32OneByOne() {
    assertCaught(
        "3.9",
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
        " within ");
  }

  @Test
  void overridesRandomAlmostRight() {
    assertCaught(
        "3.10",
        () ->
            drawing(
                d ->
                    d instanceof Distribution.Normal n
                        ? Distribution.normal(n.mean(), n.stddev() * (1 + 0x1p-23))
                        : d,
                seed -> seed),
        "Normal[",
        "against the default");
  }

  @Test
  void hasASamplerTwoPercentTooWide() {
    assertCaught(
        "3.11",
        () -> samplingNormal(random -> 1.02 * random.nextGaussian()),
        "Normal[",
        "variance: expected 0.0625");
  }

  @Test
  void hasASamplerWithTheRightMomentsAndTheWrongShape() {
    assertCaught(
        "3.11",
        () ->
            samplingNormal(
                random ->
                    2 * (random.nextDouble() + random.nextDouble() + random.nextDouble()) - 3),
        "Normal[",
        "chi-square test");
  }

  @Test
  void hasASamplerThatRestartsHalfWay() {
    assertCaught(
        "3.11",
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
        "correlation at lag 500000");
  }

  @Test
  void hasASamplerThatTakesTheLogarithmOfZero() {
    assertCaught(
        "3.12",
        () -> samplingNormal(random -> Math.sqrt(-2 * Math.log(random.nextInt(4096) / 4096.0))),
        "Normal[",
        "actual NaN");
  }

  @Test
  void hasASamplerThatTakesSeedZeroForUnseeded() {
    AtomicLong clock = new AtomicLong();
    assertCaught(
        "3.13",
        () ->
            new EagerEngine() {
              @Override
              SplittableRandom generator(Seed seed) {
                return super.generator(
                    seed.equals(Seed.of(0)) ? Seed.of(-1, clock.incrementAndGet()) : seed);
              }
            },
        "seed 0:0, drawn again");
  }

  @Test
  void hasASamplerWithStateOnEachThread() {
    assertCaught(
        "3.13",
        () ->
            new EagerEngine() {
              @Override
              SplittableRandom generator(Seed seed) {
                return super.generator(seed.fold(Thread.currentThread().getName()));
              }
            },
        "while other threads draw");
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
