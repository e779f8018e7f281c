package org.isotensor.cli;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.init.Initializers;
import org.isotensor.random.Seed;
import org.isotensor.spi.BackendProvider;
import org.isotensor.tck.CheckResult;
import org.isotensor.tck.Kit;
import org.isotensor.variables.VariableScope;
import org.isotensor.variables.VariableStore;

/**
 * Checks that this JVM gives the frozen bits on the {@code java} engine, and exits as the tool
 * does. {@code bin/check-arm} runs it on an emulated processor.
 */
final class FrozenBits {
  /** The bits of the random stream, of the arithmetic, and of the samplers. */
  private static final List<String> RULES = List.of("3.1", "3.2", "21.3", "22.1", "22.2", "22.5");

  /** Rule 3.2 compares with a reference that runs on this JVM too, and this digest does not. */
  private static final String INITIALIZERS_DIGEST =
      "6d2412eb6e67c473362c416ce3426dadce3a8bf52428d55c45f43fb19a1e36cb";

  private static final List<String> INITIALIZERS =
      List.of(
          "uniform", "normal", "tnormal", "xavier", "glorot_normal", "he_uniform", "orthogonal");

  private int passed;
  private int failed;

  private FrozenBits() {}

  public static void main(String[] args) {
    System.out.printf(
        "%s, JDK %s, %s%n", System.getProperty("os.arch"), Runtime.version(), vectorApi());
    BackendProvider engine =
        Backends.discover().providers().stream()
            .filter(provider -> provider.name().equals(EngineCommand.JAVA))
            .findAny()
            .orElseThrow();
    FrozenBits bits = new FrozenBits();
    Kit kit = Kit.of(engine, BackendOptions.defaults());
    RULES.forEach(rule -> bits.report("rule " + rule, kit.run(rule)));
    bits.compare("initializers", initializersDigest(engine), INITIALIZERS_DIGEST);
    bits.compare(
        "training", Training.run(engine, /* reproducible= */ true).sha256(), Training.KNOWN_DIGEST);
    System.out.println(bits.passed + " passed, " + bits.failed + " failed");
    System.exit(bits.failed == 0 ? Main.OK : Main.FAULT);
  }

  private void report(String rule, List<CheckResult> results) {
    List<CheckResult> failures =
        results.stream().filter(result -> Outcome.of(result) != Outcome.PASSED).toList();
    passed += results.size() - failures.size();
    failed += failures.size();
    System.out.printf(
        "%s: %s of %s checks pass%n", rule, results.size() - failures.size(), results.size());
    failures.forEach(it -> System.out.println("  " + it.title() + ": " + it.message()));
  }

  private void compare(String what, String digest, String known) {
    if (digest.equals(known)) {
      passed++;
      System.out.println(what + ": " + digest);
    } else {
      failed++;
      System.out.println(what + ": " + digest + ", expected " + known);
    }
  }

  private static String initializersDigest(BackendProvider engine) {
    try (Backend k = Backends.open(engine, BackendOptions.defaults());
        VariableStore store = VariableStore.create(k, Seed.of(42))) {
      for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64)) {
        VariableScope scope = store.scope(dtype.toString()).withDType(dtype);
        for (String name : INITIALIZERS) {
          scope.getVariable(name, Shape.of(33, 601), Initializers.named(name));
        }
      }
      return store.digest();
    }
  }

  /** By reflection, since to compile against an incubating module is a warning. */
  private static String vectorApi() {
    try {
      Class<?> shape = Class.forName("jdk.incubator.vector.VectorShape");
      Object preferred = shape.getMethod("preferredShape").invoke(null);
      return "Vector API at " + shape.getMethod("vectorBitSize").invoke(preferred) + " bits";
    } catch (ClassNotFoundException e) {
      return "no Vector API";
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the Vector API does not tell its width", e);
    }
  }
}
