package org.isotensor.init;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.init.VarianceScaling.Fan;
import org.isotensor.init.VarianceScaling.Sampling;
import org.isotensor.random.Distribution;

/** The built-in initializers, by name and by type. All are immutable and serializable. */
public final class Initializers {
  private static final double CLASSIC_SPREAD = 0.001;
  private static final Pattern INTEGER = Pattern.compile("[-+]?\\d+");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)(e[-+]?\\d+)?");
  private static final Map<String, Initializer> NAMED = byName();

  private Initializers() {}

  /**
   * Returns the initializer of one of the {@link #names}, ignoring case and surrounding spaces, or
   * the {@link #constant} that a number spells. {@code normal} and {@code tnormal} have mean 0 and
   * deviation 0.001, and {@code uniform} runs from -0.001 to 0.001.
   *
   * @throws IllegalArgumentException listing the known names
   */
  public static Initializer named(String name) {
    String key =
        Objects.requireNonNull(name, "named: name is null").strip().toLowerCase(Locale.ROOT);
    if (INTEGER.matcher(key).matches() && new BigInteger(key).bitLength() < Long.SIZE) {
      return constant(Long.parseLong(key));
    }
    if (DECIMAL.matcher(key).matches()) {
      return constant(Double.parseDouble(key));
    }
    Initializer known = NAMED.get(key);
    if (known == null) {
      throw new IllegalArgumentException(
          "named: name is \"" + name + "\", expected a number or one of " + names());
    }
    return known;
  }

  /** Returns the names that {@link #named} knows. */
  public static List<String> names() {
    return List.copyOf(NAMED.keySet());
  }

  /** Returns values from any distribution. */
  public static Initializer random(Distribution distribution) {
    return new Sampled(distribution);
  }

  /** Returns normal values. */
  public static Initializer normal(double mean, double stddev) {
    return random(Distribution.normal(mean, stddev));
  }

  /** Returns normal values within two deviations of the mean. */
  public static Initializer truncatedNormal(double mean, double stddev) {
    return random(Distribution.truncatedNormal(mean, stddev));
  }

  /** Returns values uniform from {@code min}, inclusive, to {@code max}, exclusive. */
  public static Initializer uniform(double min, double max) {
    return random(Distribution.uniform(min, max));
  }

  /**
   * Returns values uniform within {@code sqrt(6 / sum of the dimensions)}: Glorot's only for
   * matrices.
   */
  public static Initializer xavier() {
    return Xavier.XAVIER;
  }

  /** Returns values uniform within {@code sqrt(3 / shape[0])}. */
  public static Initializer xavierIn() {
    return Xavier.XAVIER_IN;
  }

  /** Returns values uniform within {@code sqrt(3 / shape[1])}. */
  public static Initializer xavierOut() {
    return Xavier.XAVIER_OUT;
  }

  /** Returns zeros. */
  public static Initializer zero() {
    return constant(0);
  }

  /** Returns ones. */
  public static Initializer one() {
    return constant(1);
  }

  /**
   * Returns one value everywhere, on the terms of {@link org.isotensor.Backend#constant(double,
   * Shape, DType)}.
   */
  public static Initializer constant(double value) {
    return new Constant(value);
  }

  /** As {@link #constant(double)}, without passing through a float. */
  public static Initializer constant(long value) {
    return new Constant(value);
  }

  /** Returns the identity matrix, for square matrices of any dtype. */
  public static Initializer identity() {
    return Identity.INSTANCE;
  }

  /**
   * Returns values of variance {@code scale / fan}, for kernels laid out as {@code [..., in, out]}.
   */
  public static VarianceScaling varianceScaling(double scale, Fan fan, Sampling sampling) {
    return new VarianceScaling(scale, fan, sampling, KernelLayout.IN_OUT);
  }

  /** Returns uniform values of variance {@code 2 / (fan in + fan out)}. */
  public static VarianceScaling glorotUniform() {
    return varianceScaling(1, Fan.AVERAGE, Sampling.UNIFORM);
  }

  /** Returns truncated normal values of variance {@code 2 / (fan in + fan out)}. */
  public static VarianceScaling glorotNormal() {
    return varianceScaling(1, Fan.AVERAGE, Sampling.TRUNCATED_NORMAL);
  }

  /** Returns uniform values of variance {@code 2 / fan in}. */
  public static VarianceScaling heUniform() {
    return varianceScaling(2, Fan.IN, Sampling.UNIFORM);
  }

  /** Returns truncated normal values of variance {@code 2 / fan in}. */
  public static VarianceScaling heNormal() {
    return varianceScaling(2, Fan.IN, Sampling.TRUNCATED_NORMAL);
  }

  /** Returns uniform values of variance {@code 1 / fan in}. */
  public static VarianceScaling lecunUniform() {
    return varianceScaling(1, Fan.IN, Sampling.UNIFORM);
  }

  /** Returns truncated normal values of variance {@code 1 / fan in}. */
  public static VarianceScaling lecunNormal() {
    return varianceScaling(1, Fan.IN, Sampling.TRUNCATED_NORMAL);
  }

  /** As {@link #orthogonal(double, KernelLayout)}, with gain 1 and the default layout. */
  public static Initializer orthogonal() {
    return orthogonal(1, KernelLayout.IN_OUT);
  }

  /**
   * Returns {@code gain} times a random matrix with orthonormal rows or columns, whichever are
   * fewer. The outputs are one side of the matrix, and all other axes together the other.
   */
  public static Initializer orthogonal(double gain, KernelLayout layout) {
    return new Orthogonal(gain, layout);
  }

  /**
   * Returns a copy of a tensor's values, for exactly its shape and dtype. The copy lives on the
   * heap.
   */
  public static Initializer of(Tensor values) {
    return Given.copyOf(given(values));
  }

  /** Returns a copy of row-major values, for exactly this shape and {@code FLOAT32}. */
  public static Initializer of(float[] values, Shape shape) {
    return new Given(given(values).clone(), DType.FLOAT32, shape);
  }

  /** Returns a copy of row-major values, for exactly this shape and {@code FLOAT64}. */
  public static Initializer of(double[] values, Shape shape) {
    return new Given(given(values).clone(), DType.FLOAT64, shape);
  }

  /** Returns a copy of row-major values, for exactly this shape and {@code INT32}. */
  public static Initializer of(int[] values, Shape shape) {
    return new Given(given(values).clone(), DType.INT32, shape);
  }

  /** Returns a copy of row-major values, for exactly this shape and {@code INT64}. */
  public static Initializer of(long[] values, Shape shape) {
    return new Given(given(values).clone(), DType.INT64, shape);
  }

  /** Returns a copy of row-major values, for exactly this shape and {@code BOOL}. */
  public static Initializer of(boolean[] values, Shape shape) {
    return new Given(Given.bytes(given(values)), DType.BOOL, shape);
  }

  private static <T> T given(T values) {
    return Objects.requireNonNull(values, "initializer: values is null");
  }

  private static Map<String, Initializer> byName() {
    Map<String, Initializer> named = new LinkedHashMap<>();
    named.put("tnormal", truncatedNormal(0, CLASSIC_SPREAD));
    named.put("normal", normal(0, CLASSIC_SPREAD));
    named.put("uniform", uniform(-CLASSIC_SPREAD, CLASSIC_SPREAD));
    named.put("xavier", xavier());
    named.put("xavier_in", xavierIn());
    named.put("xavier_out", xavierOut());
    named.put("zero", zero());
    named.put("one", one());
    named.put("identity", identity());
    named.put("glorot_uniform", glorotUniform());
    named.put("glorot_normal", glorotNormal());
    named.put("he_uniform", heUniform());
    named.put("he_normal", heNormal());
    named.put("lecun_uniform", lecunUniform());
    named.put("lecun_normal", lecunNormal());
    named.put("orthogonal", orthogonal());
    return named;
  }
}
