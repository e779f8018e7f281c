package org.isotensor.init;

import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/**
 * Random values with mean 0 and the variance {@code scale / fan}, as in Keras. A vector's length is
 * both of its fans, and a scalar's fans are 1.
 *
 * @param scale a positive factor
 * @param fan which fan divides it
 * @param sampling the distribution that gets this variance
 * @param layout where the shape has its inputs and outputs
 */
public record VarianceScaling(double scale, Fan fan, Sampling sampling, KernelLayout layout)
    implements Initializer {
  /** The standard deviation of a standard normal that is cut at two deviations. */
  private static final double TRUNCATED_DEVIATION = 0.8796256610342398;

  private static final String NAME = "variance scaling";

  /** The number of connections that the variance is divided by. */
  public enum Fan {
    /** The inputs times the receptive field. */
    IN,
    /** The outputs times the receptive field. */
    OUT,
    /** The mean of the two. */
    AVERAGE
  }

  /** The distribution of the values. */
  public enum Sampling {
    /** Uniform within {@code sqrt(3 * variance)}. */
    UNIFORM,
    /** Normal, cut at two deviations, and widened so that what remains has the variance. */
    TRUNCATED_NORMAL,
    /** Normal. */
    NORMAL
  }

  /** Checks the arguments. */
  public VarianceScaling {
    Arguments.require(
        scale > 0 && Double.isFinite(scale), NAME, "scale", scale, "a positive, finite number");
    Objects.requireNonNull(fan, NAME + ": fan is null");
    Objects.requireNonNull(sampling, NAME + ": sampling is null");
    Objects.requireNonNull(layout, NAME + ": layout is null");
  }

  /** Returns this initializer for kernels of another layout. */
  public VarianceScaling withLayout(KernelLayout layout) {
    return new VarianceScaling(scale, fan, sampling, layout);
  }

  /** Returns the distribution of the values for a kernel of this shape. */
  public Distribution distribution(Shape shape) {
    Objects.requireNonNull(shape, NAME + ": shape is null");
    double variance = scale / Math.max(1, connections(shape));
    return switch (sampling) {
      case UNIFORM -> Distribution.uniform(-Math.sqrt(3 * variance), Math.sqrt(3 * variance));
      case TRUNCATED_NORMAL ->
          Distribution.truncatedNormal(0, Math.sqrt(variance) / TRUNCATED_DEVIATION);
      case NORMAL -> Distribution.normal(0, Math.sqrt(variance));
    };
  }

  @Override
  public Tensor create(Backend backend, Shape shape, DType dtype, Seed seed) {
    return new Sampled(distribution(shape)).create(backend, shape, dtype, seed);
  }

  @Override
  public Tensor create(Backend backend, Shape shape, DType dtype, Seed seed, Region region) {
    return new Sampled(distribution(shape)).create(backend, shape, dtype, seed, region);
  }

  @Override
  public void check(Shape shape, DType dtype) {
    Arguments.requireFloats(NAME, dtype);
  }

  private double connections(Shape shape) {
    if (shape.rank() < 2 || shape.size() == 0) {
      return (double) shape.size();
    }
    long inputs = shape.dim(layout == KernelLayout.IN_OUT ? -2 : 1);
    long outputs = shape.dim(layout == KernelLayout.IN_OUT ? -1 : 0);
    long fanIn = shape.size() / outputs;
    long fanOut = shape.size() / inputs;
    return switch (fan) {
      case IN -> (double) fanIn;
      case OUT -> (double) fanOut;
      case AVERAGE -> ((double) fanIn + (double) fanOut) / 2;
    };
  }
}
