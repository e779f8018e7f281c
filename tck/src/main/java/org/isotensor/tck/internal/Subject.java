package org.isotensor.tck.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.FloatBuffer;
import java.util.EnumSet;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Sampler;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.random.Seed;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;

/** The engine under test, what it declares, and the guards that every check runs in. */
public record Subject(
    BackendProvider provider,
    BackendOptions options,
    Hooks hooks,
    Set<DType> dtypes,
    int maxRank,
    Set<Feature> features) {
  /** The rule that no check may leave an allocation behind. */
  public static final String LEAK_RULE = "5.1";

  /** The rule that no check may cause output. */
  public static final String OUTPUT_RULE = "5.2";

  private static final long GIB = 1L << 30;

  /** Starts the engine once, to learn what it declares. */
  public static Subject probe(BackendProvider provider, BackendOptions given, Hooks hooks) {
    // The user's system properties must not change what the checks draw.
    BackendOptions options = given.withSeed(Seed.of(0)).withSampler(Sampler.SHARED);
    try (Backend backend = Backends.open(provider, options)) {
      Set<Feature> features = features(Context.engineOf(backend), hooks);
      note(features, Feature.REGISTRATION, () -> isRegistered(provider.getClass()));
      note(features, Feature.LARGE_TENSORS, () -> options.maxBytes().orElse(GIB) >= GIB);
      note(features, Feature.HUGE_TENSORS, () -> Boolean.getBoolean("tck.huge"));
      return new Subject(provider, options, hooks, backend.dtypes(), backend.maxRank(), features);
    }
  }

  /** Opens a backend, which the caller closes. */
  public Backend open() {
    return Backends.open(provider, options);
  }

  /** Says why a check does not apply, if it does not. */
  public Optional<String> lacks(Check check) {
    return Stream.of(
            check.dtypes().stream()
                .sorted()
                .filter(dtype -> !dtypes.contains(dtype))
                .map(DType::toString),
            Stream.of("rank " + check.rank()).filter(unused -> check.rank() > maxRank),
            check.features().stream()
                .sorted()
                .filter(feature -> !features.contains(feature))
                .map(Feature::description))
        .flatMap(lacking -> lacking)
        .reduce((some, more) -> some + " and " + more)
        .map(lacking -> "needs " + lacking);
  }

  /**
   * Runs a check on a new backend, inside a scope.
   *
   * @throws Violation if it finds a fault, leaks or prints
   * @throws AssertionError if anything else is thrown
   */
  public void run(Check check) {
    try (Context context = new Context(this, check.rule())) {
      String printed = printedBy(() -> runInScope(check, context));
      if (!printed.isEmpty()) {
        String start = printed.substring(0, Math.min(printed.length(), 200)).strip();
        throw new Violation(
            OUTPUT_RULE, "check %s wrote to standard output: %s".formatted(check, start));
      }
      context.requireNoLeak("check " + check);
    } catch (Violation violation) {
      throw violation;
    } catch (RuntimeException | Error stray) {
      // This includes JUnit's way to abort a test: an engine cannot talk itself out of a check.
      throw new AssertionError(
          "rule %s: %s: unexpected %s".formatted(check.rule(), check.title(), stray), stray);
    }
  }

  private static void runInScope(Check check, Context context) {
    try (Scope unused = context.backend().scope()) {
      check.body().accept(context);
    }
  }

  private static synchronized String printedBy(Runnable action) {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      action.run();
    } finally {
      System.setOut(original);
    }
    return printed.toString(UTF_8);
  }

  private static Set<Feature> features(Engine<Object> engine, Hooks hooks) {
    Set<Feature> found = EnumSet.noneOf(Feature.class);
    note(found, Feature.SAMPLER, () -> engine.sampler().isPresent());
    note(found, Feature.REPRODUCIBLE_KERNELS, () -> engine.reproducibleKernels() != null);
    note(found, Feature.ALLOCATION_HOOK, () -> hooks.liveAllocations(engine).isPresent());
    note(
        found,
        Feature.ELEMENT_HOOK,
        () -> {
          Object handle = matrix(engine).handle();
          boolean answers = hooks.elementAt(engine, handle, new long[2]) != null;
          engine.release(handle);
          return answers;
        });
    note(
        found,
        Feature.REWRITES,
        () -> {
          Object handle = matrix(engine).handle();
          boolean allows = engine.canRewrite(handle);
          engine.release(handle);
          return allows;
        });
    note(
        found,
        Feature.VIEWS,
        () -> {
          Operand<Object> base = matrix(engine);
          Object view = engine.reshape(base, Shape.of(3, 2));
          if (view != null) {
            engine.release(view);
          }
          engine.release(base.handle());
          return view != null;
        });
    return found;
  }

  private static boolean isRegistered(Class<?> type) {
    try {
      return ServiceLoader.load(BackendProvider.class, type.getClassLoader()).stream()
          .anyMatch(entry -> entry.type() == type);
    } catch (ServiceConfigurationError faultyEntry) {
      // Somebody has tried to register, and the check of discovery tells what is wrong.
      return true;
    }
  }

  private static Operand<Object> matrix(Engine<Object> engine) {
    Shape shape = Shape.of(2, 3);
    Object handle = engine.allocate(DType.FLOAT32, shape);
    engine.write(handle, 0, FloatBuffer.allocate(6));
    return new Operand<>(handle, DType.FLOAT32, shape);
  }

  private static void note(Set<Feature> found, Feature feature, BooleanSupplier present) {
    try {
      if (present.getAsBoolean()) {
        found.add(feature);
      }
    } catch (RuntimeException | AssertionError | LinkageError broken) {
      // What throws is declared and faulty, so its checks run and report it.
      found.add(feature);
    }
  }
}
