package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.isotensor.GradientFunction;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;

/** Section 15: what a tape follows, and what it answers. */
final class TapeChecks {
  private TapeChecks() {}

  static Stream<Check> checks() {
    return Stream.of(
        TapeRun.check("14.7", "random values and ranges", TapeChecks::constants),
        TapeRun.check("15.1", "many sources, used and unused", TapeChecks::sources),
        TapeRun.check("15.1", "variables as sources", TapeChecks::variables),
        TapeRun.check("15.2", "bad losses and sources", TapeChecks::badArguments),
        TapeRun.check("15.2", "integers", TapeChecks::integers).needs(INT32),
        TapeRun.check("15.3", "second calls", TapeChecks::secondCalls),
        TapeRun.check("15.3", "nested tapes", TapeChecks::nested),
        TapeRun.check("15.4", "pause and stopGradient", TapeChecks::stops),
        TapeRun.check("15.5", "custom gradients", TapeChecks::custom),
        TapeRun.check("15.5", "custom gradients that fail", TapeChecks::badCustom),
        TapeRun.check("15.5", "custom gradients with two outputs", TapeChecks::customPair),
        TapeRun.check("15.9", "upstream gradients", TapeChecks::upstream),
        TapeRun.check("15.10", "recompute", TapeChecks::recompute));
  }

  private static void constants(TapeRun t) {
    Tensor range = t.k().range(4, 7, 1, FLOAT32);
    Tensor ones = t.k().randomBernoulli(Shape.of(3), 1, Seed.of(1));
    Tensor y = t.x().mul(range).mul(ones);
    t.requireGradient("through a range and random values", y, 4, 5, 6);
    for (Tensor constant : List.of(range, ones)) {
      t.refused(
          "gradient for a constant",
          IllegalArgumentException.class,
          () -> t.tape().gradient(y.sum(), constant));
    }
  }

  private static void sources(TapeRun t) {
    Tensor w = t.vector(4, 5, 6);
    Tensor unused = t.vector(7, 8);
    Tensor before = w.square();
    t.tape().watch(w);
    t.tape().watch(w);
    t.tape().watch(unused);
    Tensor product = t.x().mul(w);
    Tensor loss = product.mul(2).add(before).sum();
    List<Tensor> all = t.tape().gradients(loss, List.of(w, unused, t.x(), product, w));
    t.context().expect("gradients").equal("number of results", 5, all.size());
    t.require("gradient for a tensor used before it was watched", all.get(0), 2, 4, 6);
    t.require("gradient for an unused source", all.get(1), 0, 0);
    t.require("gradient for x", all.get(2), 8, 10, 12);
    t.require("gradient for an intermediate", all.get(3), 2, 2, 2);
    all.get(0).close();
    t.require("gradient for a repeated source", all.get(4), 2, 4, 6);
    t.requireGradient("of a constant", before, 0, 0, 0);
    t.requireGradient("of x * x + x", t.x().mul(t.x()).add(t.x()), 3, 5, 7);
    Tensor first = t.x().slice(0, 0, 1);
    t.require("gradient of a loss of rank 1", t.tape().gradient(first, t.x()), 1, 0, 0);
    t.require("gradient of a loss for itself", t.tape().gradient(first, first), 1);
  }

  private static void variables(TapeRun t) {
    try (Variable v = t.k().createVariable(t.vector(4, 5, 6));
        Variable unread = t.k().createVariable(t.vector(1));
        Variable frozen = t.k().createVariable(t.vector(1, 1, 1))) {
      frozen.setTrainable(false);
      Tensor loss = v.value().mul(v.value()).mul(frozen.value()).sum();
      v.assign(t.vector(0, 0, 0));
      t.require(
          "gradient for a variable read twice, then assigned",
          t.tape().gradient(loss, v),
          8,
          10,
          12);
      t.require("gradient for an unread variable", t.tape().gradient(loss, unread), 0);
      t.refused(
          "gradient for a frozen variable",
          IllegalArgumentException.class,
          () -> t.tape().gradient(loss, frozen));
      t.tape().watch(frozen);
      Tensor later = frozen.value().mul(t.x()).sum();
      t.require(
          "gradient for a watched frozen variable", t.tape().gradient(later, frozen), 1, 2, 3);
    }
  }

  private static void badArguments(TapeRun t) {
    Tensor stranger = t.vector(1, 1, 1);
    Tensor loss = t.x().mul(stranger).sum();
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    t.refused("gradient for an unwatched tensor", bad, () -> t.tape().gradient(loss, stranger));
    t.refused("gradient of three elements", bad, () -> t.tape().gradient(t.x(), t.x()));
    t.refused("gradient of no element", bad, () -> t.tape().gradient(t.vector(), t.x()));
    try (Tensor foreign = t.context().open(options -> options).constant(1, Shape.of())) {
      t.refused("watch of another backend's tensor", bad, () -> t.tape().watch(foreign));
      t.refused("gradient of another backend's loss", bad, () -> t.tape().gradient(foreign, t.x()));
    }
    t.require("gradient after refused calls", t.tape().gradient(loss, t.x()), 1, 1, 1);
  }

  private static void integers(TapeRun t) {
    Tensor whole = t.x().sum().cast(INT32);
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    t.refused("watch of integers", bad, () -> t.tape().watch(whole));
    t.refused("gradient of integers", bad, () -> t.tape().gradient(whole, t.x()));
    t.refused("gradient for integers", bad, () -> t.tape().gradient(t.x().sum(), whole));
  }

  private static void secondCalls(TapeRun t) {
    Tensor loss = t.x().square().sum();
    Tensor first = t.tape().gradient(loss, t.x());
    t.refused(
        "gradient of nothing but a gradient",
        IllegalArgumentException.class,
        () -> t.tape().gradient(first.sum(), t.x()));
    t.require("second gradient", t.tape().gradient(loss, t.x()), 2, 4, 6);
    t.requireGradient("of a later loss", loss.mul(3), 6, 12, 18);
    t.requireGradient("through an earlier gradient", first.mul(t.x()), 2, 4, 6);
  }

  private static void nested(TapeRun t) {
    Tensor x = t.x();
    Tensor curvature;
    try (Tape middle = t.k().tape();
        Tape inner = t.k().tape()) {
      middle.watch(x);
      inner.watch(x);
      Tensor slope = inner.gradient(x.square().square().sum(), x);
      curvature = middle.gradient(slope.sum(), x);
    }
    t.require("second derivative", curvature, 12, 48, 108);
    t.requireGradient("of a second derivative", curvature, 24, 48, 72);
  }

  private static void upstream(TapeRun t) {
    Tensor square = t.x().square();
    t.require(
        "gradient given upstream", t.tape().gradient(square, t.x(), t.vector(1, 0, -1)), 2, 0, -6);
    t.require(
        "gradient given upstream, the source itself",
        t.tape().gradient(square, t.x(), t.x()),
        2,
        8,
        18);
    t.refused(
        "upstream gradient of another shape",
        IllegalArgumentException.class,
        () -> t.tape().gradient(square, t.x(), t.vector(1)));
  }

  private static void recompute(TapeRun t) {
    Tensor x = t.x();
    long before = t.k().liveBytes();
    Tensor y = t.k().recompute(List.of(x), in -> in.get(0).square().square().mul(x));
    t.context()
        .expect("recompute")
        .equal("bytes that it added", 3L * Float.BYTES, t.k().liveBytes() - before);
    t.requireGradient("through recompute", y, 5, 80, 405);
  }

  private static void customPair(TapeRun t) {
    Tensor x = t.x();
    List<Tensor> y =
        t.k()
            .customGradients(
                List.of(x),
                () -> List.of(x.neg(), x.square()),
                (gradients, inputs, outputs) ->
                    List.of(gradients.get(0).add(gradients.get(1).mul(outputs.get(1)))));
    t.requireGradient("of the first output alone", y.get(0), 1, 1, 1);
    t.requireGradient("of both outputs", y.get(0).add(y.get(1)), 2, 5, 10);
  }

  private static void stops(TapeRun t) {
    Tensor x = t.x();
    t.requireGradient("past stopGradient", x.mul(x.stopGradient()), 1, 2, 3);
    t.requireGradient("past copyTo", x.mul(x.copyTo(t.k())), 1, 2, 3);
    Tensor paused;
    try (Tape.Pause unused = t.tape().pause()) {
      Tape.Pause inner = t.tape().pause();
      inner.close();
      inner.close();
      paused = x.square();
    }
    t.requireGradient("past a pause", x.mul(paused), 1, 4, 9);
  }

  private static void custom(TapeRun t) {
    Tensor x = t.x();
    Tensor w = t.vector(4, 5, 6);
    t.tape().watch(w);
    Tensor y =
        t.k()
            .customGradient(
                List.of(x, w),
                () -> x.mul(w).add(1),
                (gradient, inputs, output) -> List.of(gradient.mul(output), inputs.get(0).neg()));
    t.require("customGradient", y, 5, 11, 19);
    Tensor loss = y.mul(2).sum();
    y.close();
    t.require("custom gradient for the first input", t.tape().gradient(loss, x), 10, 22, 38);
    t.require("custom gradient for the second input", t.tape().gradient(loss, w), -1, -2, -3);
    Tensor straightThrough =
        t.k().customGradient(List.of(x), x::sign, (gradient, inputs, output) -> List.of(gradient));
    t.requireGradient("that is handed straight back", straightThrough.mul(w), 4, 5, 6);
  }

  private static void badCustom(TapeRun t) {
    Map<String, GradientFunction> wrong = new LinkedHashMap<>();
    wrong.put("too few results", (gradient, inputs, output) -> List.of());
    wrong.put("another shape", (gradient, inputs, output) -> List.of(gradient.sum()));
    wrong.put(
        "a call that fails", (gradient, inputs, output) -> List.of(gradient.neg().reshape(2)));
    wrong.forEach(
        (fault, backward) -> {
          try (Tensor y = t.k().customGradient(List.of(t.x()), t.x()::neg, backward);
              Tensor loss = y.sum()) {
            Holdings before = Holdings.of(t.context());
            t.refused(
                "custom gradient with " + fault,
                IllegalArgumentException.class,
                () -> t.tape().gradient(loss, t.x()));
            t.context().expect(fault).equal("what is held", before, Holdings.of(t.context()));
          }
        });
    t.requireGradient("after failed calls", t.x().square(), 2, 4, 6);
  }
}
