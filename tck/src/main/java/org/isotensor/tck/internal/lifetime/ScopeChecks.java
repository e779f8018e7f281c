package org.isotensor.tck.internal.lifetime;

import static org.isotensor.tck.internal.lifetime.LifetimeChecks.requireClosed;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.requireOpen;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.sample;

import java.util.ArrayList;
import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Threads;

/** Who closes a tensor. */
final class ScopeChecks {
  private ScopeChecks() {}

  static List<Check> all() {
    return List.of(
        Check.of("5.4", "a scope closes its own tensors only", ScopeChecks::closesItsOwn),
        Check.of("5.4", "keep moves a tensor one scope out", ScopeChecks::keep),
        Check.of("5.4", "detach and adopt hand a tensor to another thread", ScopeChecks::handOver),
        Check.of(
            "5.4", "closing out of order or from another thread is refused", ScopeChecks::misuse));
  }

  private static void closesItsOwn(Context c) {
    Backend k = c.backend();
    Expect expect = c.expect("scope");
    Tensor outer = sample(k);
    Tensor inner;
    Tensor ofOtherBackend;
    List<Tensor> ofOtherThread = new ArrayList<>();
    try (Scope unused = k.scope()) {
      inner = outer.reshape(6);
      sample(k).close();
      ofOtherBackend = sample(c.open(options -> options));
      Threads.run(expect, 1, thread -> ofOtherThread.add(sample(k)));
    }
    requireClosed(expect.with("its own tensor"), inner);
    requireOpen(expect.with("an earlier tensor"), outer);
    requireOpen(expect.with("another backend's tensor"), ofOtherBackend);
    try (Tensor loose = ofOtherThread.get(0)) {
      requireOpen(expect.with("another thread's tensor"), loose);
    }
  }

  private static void keep(Context c) {
    Backend k = c.open(options -> options);
    Tensor keptOnce;
    Tensor keptTwice;
    try (Scope outer = k.scope()) {
      try (Scope inner = k.scope()) {
        keptOnce = inner.keep(sample(k));
        keptTwice = inner.keep(sample(k));
      }
      requireOpen(c.expect("keep").with("in the enclosing scope"), keptOnce);
      outer.keep(keptTwice);
    }
    requireClosed(c.expect("keep").with("after the enclosing scope"), keptOnce);
    requireOpen(c.expect("keep").with("past the outermost scope"), keptTwice);
  }

  private static void handOver(Context c) {
    Backend k = c.backend();
    Expect expect = c.expect("adopt");
    Tensor owned = sample(k);
    Tensor detached;
    try (Scope scope = k.scope()) {
      detached = scope.detach(sample(k));
    }
    Threads.run(
        expect,
        1,
        thread -> {
          try (Scope scope = k.scope()) {
            requireOpen(expect, scope.adopt(detached));
            expect
                .with("another scope's tensor")
                .refused(IllegalArgumentException.class, () -> scope.adopt(owned), "scope");
          }
        });
    requireClosed(expect.with("after the adopting scope"), detached);
    requireOpen(expect.with("after it was refused"), owned);
  }

  private static void misuse(Context c) {
    Backend k = c.backend();
    Expect expect = c.expect("close of a scope");
    Scope outer = k.scope();
    Tensor tensor = sample(k);
    try (Scope unused = k.scope()) {
      expect.with("out of order").refused(IllegalStateException.class, outer::close, "scope");
    }
    Threads.run(
        expect,
        1,
        thread ->
            expect
                .with("from another thread")
                .refused(IllegalStateException.class, outer::close, "thread"));
    requireOpen(expect.with("after it was refused"), tensor);
    outer.close();
    expect.with("a second time").succeeds(outer::close);
    requireClosed(expect, tensor);
  }
}
