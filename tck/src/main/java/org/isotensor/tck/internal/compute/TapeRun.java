package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;

import java.util.function.Consumer;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Expected;

/**
 * An open tape that watches {@code x}, the {@code FLOAT32} vector (1, 2, 3), for a check to use.
 */
record TapeRun(Context context, Backend k, Tape tape, Tensor x) {
  static Check check(String rule, String title, Consumer<TapeRun> body) {
    return Check.of(rule, title, c -> run(c, body));
  }

  static void run(Context c, Consumer<TapeRun> body) {
    Backend k = c.backend();
    try (Scope unused = k.scope();
        Tape tape = k.tape()) {
      Tensor x = Dense.vector(FLOAT32, 1, 2, 3).upload(k);
      tape.watch(x);
      body.accept(new TapeRun(c, k, tape, x));
    }
  }

  Tensor vector(double... values) {
    return Dense.vector(FLOAT32, values).upload(k);
  }

  void require(String what, Tensor actual, double... expected) {
    Expected.equal(Dense.vector(FLOAT32, expected))
        .require(context.expect(what), Dense.read(actual));
  }

  /** Requires the gradient for {@code x} of the sum of {@code y}. */
  void requireGradient(String what, Tensor y, double... expected) {
    require("gradient " + what, tape.gradient(y.sum(), x), expected);
  }

  void refused(String what, Class<? extends RuntimeException> type, Runnable call) {
    context.expect(what).refused(type, call);
  }
}
