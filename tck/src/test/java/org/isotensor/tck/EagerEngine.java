package org.isotensor.tck;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.EngineSampler;
import org.isotensor.spi.Operand;
import org.isotensor.tck.internal.Elements;

/**
 * A correct engine that also overrides views, variables and constants, has a sampler and holds the
 * narrow dtypes.
 */
public class EagerEngine extends HeapEngine implements EngineSampler<HeapEngine.Block> {
  private final Set<Block> views = ConcurrentHashMap.newKeySet();

  @Override
  public Capabilities capabilities() {
    return super.capabilities().withNarrowDTypes(EnumSet.allOf(DType.class));
  }

  @Override
  public Block reshape(Operand<Block> x, Shape shape) {
    Block view = new Block(x.dtype(), shape, x.handle().bits);
    views.add(view);
    allocations.incrementAndGet();
    return view;
  }

  @Override
  public void release(Block block) {
    if (views.remove(block)) {
      allocations.decrementAndGet();
    } else {
      super.release(block);
    }
  }

  @Override
  public Block variable(Operand<Block> value) {
    Block copy = allocate(value.dtype(), value.shape());
    System.arraycopy(value.handle().bits, 0, copy.bits, 0, copy.bits.length);
    return copy;
  }

  @Override
  public Block constant(DType dtype, Shape shape, Number value) {
    Block block = allocate(dtype, shape);
    Arrays.fill(
        block.bits,
        dtype.isFloat() ? Elements.bitsOf(dtype, value.doubleValue()) : value.longValue());
    return block;
  }

  @Override
  public Optional<EngineSampler<Block>> sampler() {
    return Optional.of(this);
  }

  @Override
  public Block uniform(DType dtype, Shape shape, Seed seed) {
    SplittableRandom random = generator(seed);
    return filled(dtype, shape, i -> random.nextDouble());
  }

  @Override
  public Block normal(DType dtype, Shape shape, Seed seed) {
    SplittableRandom random = generator(seed);
    return filled(dtype, shape, i -> random.nextGaussian());
  }

  SplittableRandom generator(Seed seed) {
    return new SplittableRandom(seed.fold("eager").first());
  }
}
