package org.isotensor;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.isotensor.random.Seed;
import org.jspecify.annotations.Nullable;

/** Immutable settings for one backend: {@code BackendOptions.defaults().withThreads(2)}. */
public final class BackendOptions {
  private static final String PREFIX = "isotensor.";

  private final Values values;

  private BackendOptions(Values values) {
    this.values = values;
  }

  /** Returns the options that the system properties give; see {@link #from}. */
  public static BackendOptions defaults() {
    return from(System.getProperties());
  }

  /**
   * Reads {@code isotensor.seed} (an integer, or a seed's text form), {@code isotensor.maxBytes} (a
   * number, optionally with {@code k}, {@code m}, {@code g} or {@code t}), {@code
   * isotensor.threads}, {@code isotensor.sampler}, {@code isotensor.reproducible} ({@code true} or
   * {@code false}), and engine settings named {@code isotensor.<engine>.<key>}. A name that looks
   * like a misspelling of one of these is logged as a warning, through {@link System.Logger}.
   *
   * @throws IllegalArgumentException naming a property whose value is invalid
   */
  public static BackendOptions from(Properties properties) {
    BackendOptions options = new BackendOptions(new Values());
    for (String name : properties.stringPropertyNames()) {
      PropertySpelling.check(name);
      String text = properties.getProperty(name, "").strip();
      if (name.startsWith(PREFIX) && !text.isEmpty()) {
        options = options.withProperty(name.substring(PREFIX.length()), text);
      }
    }
    return options;
  }

  /** Returns the root of the backend's own seed sequence; if empty, it comes from entropy. */
  public Optional<Seed> seed() {
    return Optional.ofNullable(values.seed);
  }

  /** Returns the limit on live bytes; if empty, it is three quarters of the machine's memory. */
  public OptionalLong maxBytes() {
    return values.maxBytes == 0 ? OptionalLong.empty() : OptionalLong.of(values.maxBytes);
  }

  /**
   * Returns the most threads that one operation uses; by default, one for each processor. A backend
   * lowers this to four for each processor, or to 16 if that is more.
   */
  public int threads() {
    return values.threads;
  }

  /** Returns where uniform, normal and Bernoulli values come from. */
  public Sampler sampler() {
    return values.sampler;
  }

  /**
   * Returns whether every result and gradient has the same bits on every engine and machine, any
   * NaN standing for any other. Isotensor's own kernels then do the float arithmetic, and the
   * engine holds the tensors. It is off by default, and cannot be combined with {@link
   * Sampler#ENGINE}.
   */
  public boolean reproducible() {
    return values.reproducible;
  }

  /** Returns the engine-specific settings, each under a key such as {@code tensorflow.name}. */
  public Map<String, String> settings() {
    return Collections.unmodifiableMap(values.settings);
  }

  /** Returns the only class loader that discovery searches, if one was given. */
  public Optional<ClassLoader> classLoader() {
    return Optional.ofNullable(values.classLoader);
  }

  /** Sets {@link #seed}. */
  public BackendOptions withSeed(Seed seed) {
    Objects.requireNonNull(seed, "options: seed is null");
    return with(copy -> copy.seed = seed);
  }

  /** Sets {@link #maxBytes}, which must be positive. */
  public BackendOptions withMaxBytes(long maxBytes) {
    requirePositive("maxBytes", maxBytes);
    return with(copy -> copy.maxBytes = maxBytes);
  }

  /** Sets {@link #threads}, which must be positive. */
  public BackendOptions withThreads(int threads) {
    requirePositive("threads", threads);
    return with(copy -> copy.threads = threads);
  }

  /** Sets {@link #sampler}. */
  public BackendOptions withSampler(Sampler sampler) {
    Objects.requireNonNull(sampler, "options: sampler is null");
    return with(copy -> copy.sampler = sampler);
  }

  /** Sets {@link #reproducible}. */
  public BackendOptions withReproducible(boolean reproducible) {
    return with(copy -> copy.reproducible = reproducible);
  }

  /** Adds to {@link #settings}. */
  public BackendOptions withSetting(String key, String value) {
    Objects.requireNonNull(key, "options: key is null");
    Objects.requireNonNull(value, "options: value is null");
    return with(copy -> copy.settings.put(key, value));
  }

  /** Sets {@link #classLoader}. */
  public BackendOptions withClassLoader(ClassLoader classLoader) {
    Objects.requireNonNull(classLoader, "options: classLoader is null");
    return with(copy -> copy.classLoader = classLoader);
  }

  private BackendOptions withProperty(String key, String text) {
    return switch (key) {
      case "seed" ->
          parse(key, text, "an integer or a seed's text form", t -> withSeed(parseSeed(t)));
      case "maxBytes" ->
          parse(key, text, "a positive size such as 512m", t -> withMaxBytes(parseBytes(t)));
      case "threads" ->
          parse(key, text, "a positive integer", t -> withThreads(Integer.parseInt(t)));
      case "sampler" ->
          parse(
              key,
              text,
              "shared or engine",
              t -> withSampler(Sampler.valueOf(t.toUpperCase(Locale.ROOT))));
      case "reproducible" ->
          parse(key, text, "true or false", t -> withReproducible(parseBoolean(t)));
      default -> key.contains(".") ? withSetting(key, text) : this;
    };
  }

  private static BackendOptions parse(
      String key, String text, String expected, Function<String, BackendOptions> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "the property " + PREFIX + key + " is \"" + text + "\", expected " + expected, e);
    }
  }

  private static Seed parseSeed(String text) {
    return text.matches("[-+]?\\d+") ? Seed.of(Long.parseLong(text)) : Seed.parse(text);
  }

  /** {@link Boolean#parseBoolean} would take a misspelt "true" for false. */
  private static boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static long parseBytes(String text) {
    int last = text.length() - 1;
    int power = "kmgt".indexOf(Character.toLowerCase(text.charAt(last))) + 1;
    long count = Long.parseLong(power == 0 ? text : text.substring(0, last));
    return Math.multiplyExact(count, 1L << (10 * power));
  }

  private static void requirePositive(String name, long value) {
    if (value < 1) {
      throw new IllegalArgumentException(
          "options: " + name + " is " + value + ", expected 1 or more");
    }
  }

  private BackendOptions with(Consumer<Values> change) {
    Values copy = new Values();
    copy.seed = values.seed;
    copy.maxBytes = values.maxBytes;
    copy.threads = values.threads;
    copy.sampler = values.sampler;
    copy.reproducible = values.reproducible;
    copy.settings.putAll(values.settings);
    copy.classLoader = values.classLoader;
    change.accept(copy);
    return new BackendOptions(copy);
  }

  /** Changed only before it is given to the constructor. */
  private static final class Values {
    @Nullable Seed seed;
    long maxBytes;
    int threads = Runtime.getRuntime().availableProcessors();
    Sampler sampler = Sampler.SHARED;
    boolean reproducible;
    final Map<String, String> settings = new TreeMap<>();
    @Nullable ClassLoader classLoader;
  }
}
