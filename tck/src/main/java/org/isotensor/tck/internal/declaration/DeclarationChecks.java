package org.isotensor.tck.internal.declaration;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.isotensor.Backend;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Discovery;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Capabilities;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Feature;
import org.isotensor.tck.internal.Samples;

/** Section 1: declarations and discovery. */
public final class DeclarationChecks {
  private DeclarationChecks() {}

  public static List<Check> all() {
    return List.of(
        Check.of("1.1", "the provider names itself", DeclarationChecks::identity),
        Check.of("1.2", "capabilities never change", DeclarationChecks::stableCapabilities),
        Check.of("1.3", "declared dtypes work, and others are refused", DeclarationChecks::dtypes),
        Check.of(
            "1.3", "declared ranks work, and higher ones are refused", DeclarationChecks::ranks),
        Check.of("1.4", "engines open and close independently", DeclarationChecks::independence),
        Check.of("1.5", "discovery finds the provider by name", DeclarationChecks::byName)
            .needs(Feature.REGISTRATION),
        Check.of("1.5", "broken providers do not hide it", DeclarationChecks::besideBroken)
            .needs(Feature.REGISTRATION));
  }

  private static void identity(Context c) {
    BackendProvider provider = c.provider();
    Expect expect = c.expect("provider");
    String name = provider.name();
    expect.that(
        name.matches("[^\\s\\p{Lu},]+"),
        "name is \"%s\", expected lower case without spaces or commas",
        name);
    expect.equal("the backend's name", name, c.backend().name());
    int spi = provider.spiVersion();
    expect.that(
        spi >= 1 && spi <= BackendProvider.SPI_VERSION,
        "spiVersion is %d, expected 1 to %d",
        spi,
        BackendProvider.SPI_VERSION);
    expect.that(
        !Objects.toString(provider.engineVersion(), "").isBlank(), "engineVersion is blank");
  }

  private static void stableCapabilities(Context c) {
    Expect expect = c.expect("capabilities");
    for (Backend asked : List.of(c.backend(), c.open(options -> options))) {
      Capabilities declared = Context.engineOf(asked).capabilities();
      expect.equal("dtypes", c.backend().dtypes(), declared.dtypes());
      expect.equal("maxRank", c.backend().maxRank(), declared.maxRank());
    }
  }

  private static void dtypes(Context c) {
    for (DType dtype : DType.values()) {
      holdsOnlyIfDeclared(
          c, dtype, Samples.MATRIX, c.backend().dtypes().contains(dtype), dtype.toString());
    }
  }

  private static void ranks(Context c) {
    for (int rank = 0; rank <= Shape.MAX_RANK; rank++) {
      holdsOnlyIfDeclared(
          c, DType.FLOAT32, Samples.asymmetric(rank), rank <= c.backend().maxRank(), "rank");
    }
  }

  private static void holdsOnlyIfDeclared(
      Context c, DType dtype, Shape shape, boolean declared, String word) {
    Backend k = c.backend();
    Map<String, Supplier<Tensor>> calls = new LinkedHashMap<>();
    calls.put("tensor", () -> Samples.counting(dtype, shape).upload(k, shape));
    calls.put("constant", () -> k.constant(1, shape, dtype));
    calls.put("random", () -> k.random(Distribution.bernoulli(0.5), shape, dtype, Seed.of(1)));
    calls.forEach(
        (operation, call) -> {
          Expect expect = c.expect(operation).with(dtype).shape(shape);
          if (declared) {
            expect.with("which is declared").succeeds(() -> Elements.of(call.get()));
          } else {
            expect.refused(IllegalArgumentException.class, () -> call.get().close(), word);
          }
        });
  }

  private static void independence(Context c) {
    Elements values = Samples.counting(DType.FLOAT32, Samples.MATRIX);
    Tensor survivor = values.upload(c.backend(), Samples.MATRIX);
    Expect expect = c.expect("tensor").with("after another engine was closed");
    for (int round = 0; round < 5; round++) {
      expect.succeeds(
          () -> {
            try (Backend other = c.open(options -> options)) {
              expect.that(
                  Context.engineOf(other) != c.engine(), "create returned the same engine twice");
              expect.tensor(values, Samples.MATRIX, values.upload(other, Samples.MATRIX));
            }
            expect.tensor(values, Samples.MATRIX, survivor);
          });
    }
  }

  private static void byName(Context c) {
    ClassLoader loader = c.provider().getClass().getClassLoader();
    String name = c.provider().name();
    requireListed(c, Backends.discover(loader));
    BackendOptions options = c.options().withClassLoader(loader);
    try (Backend opened = Backends.open(" " + name.toUpperCase(Locale.ROOT) + " ", options)) {
      c.expect("open").equal("name", name, opened.name());
    }
    c.expect("open")
        .refused(
            BackendException.class,
            () -> Backends.open("no-such-engine", options).close(),
            "no-such-engine",
            name);
  }

  private static void besideBroken(Context c) {
    Discovery found =
        Backends.discover(new WithBrokenProviders(c.provider().getClass().getClassLoader()));
    requireListed(c, found);
    String failures = found.failures().toString();
    // ServiceLoader passes over a class in a named module that a services file lists.
    boolean brokenIsTried = !BrokenProvider.class.getModule().isNamed();
    for (String broken :
        brokenIsTried ? List.of("MissingProvider", "BrokenProvider") : List.of("MissingProvider")) {
      c.expect("discover")
          .that(failures.contains(broken), "expected a failure of %s, actual %s", broken, failures);
    }
  }

  private static void requireListed(Context c, Discovery found) {
    String name = c.provider().name();
    c.expect("discover")
        .with("with the failures " + found.failures())
        .equal(
            "providers named " + name,
            List.of(c.provider().getClass()),
            found.providers().stream()
                .filter(p -> p.name().equals(name))
                .map(Object::getClass)
                .toList());
  }

  /** Lists two broken providers ahead of the real ones. */
  private static final class WithBrokenProviders extends ClassLoader {
    WithBrokenProviders(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      List<URL> found = Collections.list(super.getResources(name));
      if (name.equals("META-INF/services/" + BackendProvider.class.getName())) {
        found.add(0, DeclarationChecks.class.getResource("broken-providers.txt"));
      }
      return Collections.enumeration(found);
    }
  }
}
