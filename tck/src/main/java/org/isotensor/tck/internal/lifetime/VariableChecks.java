package org.isotensor.tck.internal.lifetime;

import static org.isotensor.tck.internal.Samples.ALL_DTYPES;
import static org.isotensor.tck.internal.Samples.MATRIX;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.VALUES;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.requireOpen;
import static org.isotensor.tck.internal.lifetime.LifetimeChecks.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Layout;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Feature;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.Threads;

/** Section 4: variables. */
final class VariableChecks {
  private VariableChecks() {}

  static List<Check> all() {
    List<Check> checks =
        new ArrayList<>(
            Check.each("4.1", "a variable holds its array", ALL_DTYPES, VariableChecks::creation));
    checks.addAll(
        Check.each(
            "4.5", "variable storage equals its default", ALL_DTYPES, VariableChecks::override));
    checks.addAll(
        List.of(
            Check.of("4.1", "a declared variable has no value", VariableChecks::declaration),
            Check.of("4.2", "earlier values outlive an assignment", VariableChecks::assignment),
            Check.of("4.2", "a wrong value is refused", VariableChecks::wrongValues),
            Check.of(
                "4.3",
                "a variable outlives scopes, and its values outlive it",
                VariableChecks::ownership),
            Check.of("4.4", "100,000 assignments keep live bytes flat", VariableChecks::flatBytes),
            Check.of(
                    "4.4",
                    "assignments keep the engine's allocations flat",
                    VariableChecks::flatAllocations)
                .needs(Feature.ALLOCATION_HOOK),
            Check.of("4.6", "readers see whole values", VariableChecks::atomicity)));
    return checks;
  }

  private static void creation(Context c, DType dtype) {
    Elements values = Samples.counting(dtype, MATRIX);
    Object array = values.toArray();
    Expect expect = c.expect("createVariable").with(dtype);
    try (Variable variable = create(c.backend(), dtype, array)) {
      System.arraycopy(
          Samples.counting(dtype, values.size(), 1001).toArray(), 0, array, 0, values.size());
      expect.equal("name", Optional.of("bias"), variable.name());
      expect.equal("shape", MATRIX, variable.shape());
      expect.equal("dtype", dtype, variable.dtype());
      expect.tensor(values, MATRIX, variable.value());
    }
  }

  private static Variable create(Backend k, DType dtype, Object array) {
    return switch (dtype) {
      case FLOAT32 -> k.createVariable((float[]) array, MATRIX, "bias");
      case FLOAT64 -> k.createVariable((double[]) array, MATRIX, "bias");
      case INT32 -> k.createVariable((int[]) array, MATRIX, "bias");
      case INT64 -> k.createVariable((long[]) array, MATRIX, "bias");
      case BOOL -> k.createVariable((boolean[]) array, MATRIX, "bias");
      case FLOAT16, BFLOAT16, INT8, UINT8 ->
          k.createVariable(Elements.upload(k, dtype, array, MATRIX, Layout.ROW_MAJOR), "bias");
    };
  }

  private static void declaration(Context c) {
    Backend k = c.backend();
    Expect expect = c.expect("declareVariable");
    try (Variable variable = k.declareVariable(MATRIX, DType.FLOAT32, null)) {
      expect.equal("name", Optional.empty(), variable.name());
      expect.equal("live bytes", 0, k.liveBytes());
      expect.equal("initialized", false, variable.isInitialized());
      expect.refused(IllegalStateException.class, variable::value);
      variable.assign(sample(k));
      expect.equal("initialized after assign", true, variable.isInitialized());
      requireOpen(expect, variable.value());
    }
  }

  private static void assignment(Context c) {
    Backend k = c.backend();
    Elements next = Samples.counting(DType.FLOAT32, VALUES.size(), 100);
    Tensor first = sample(k);
    try (Variable variable = k.createVariable(first)) {
      first.close();
      Tensor earlier = variable.value();
      try (Tensor assigned = next.upload(k, MATRIX)) {
        variable.assign(assigned);
      }
      c.expect("assign").tensor(next, MATRIX, variable.value());
      requireOpen(c.expect("value").with("taken before assign"), earlier);
      try (Tensor own = variable.value()) {
        variable.assign(own);
      }
      c.expect("assign").with("of its own value").tensor(next, MATRIX, variable.value());
    }
  }

  private static void wrongValues(Context c) {
    Backend k = c.backend();
    try (Variable variable = k.createVariable(sample(k))) {
      List<Tensor> wrong =
          new ArrayList<>(
              List.of(
                  k.constant(0, Shape.of(3, 2)),
                  k.constant(0, Shape.of()),
                  sample(c.open(options -> options))));
      k.dtypes().stream()
          .filter(dtype -> dtype != DType.FLOAT32)
          .forEach(dtype -> wrong.add(k.constant(0, MATRIX, dtype)));
      for (Tensor value : wrong) {
        Expect expect = c.expect("assign").with(value.dtype()).shape(value.shape());
        expect.refused(IllegalArgumentException.class, () -> variable.assign(value), "assign");
        requireOpen(expect.with("after the refusal"), variable.value());
      }
    }
  }

  private static void ownership(Context c) {
    Backend k = c.backend();
    Variable variable;
    try (Scope unused = k.scope()) {
      variable = k.createVariable(sample(k));
    }
    Tensor value = variable.value();
    requireOpen(c.expect("value").with("after the scope closed"), value);
    variable.close();
    variable.close();
    requireOpen(c.expect("value").with("after the variable closed"), value);
    c.expect("value of a closed variable")
        .refused(IllegalStateException.class, variable::value, "closed");
    c.expect("assign to a closed variable")
        .refused(IllegalStateException.class, () -> variable.assign(value), "closed");
  }

  private static void flatBytes(Context c) {
    Backend k = c.backend();
    try (Tensor even = sample(k);
        Tensor odd = sample(k);
        Variable variable = k.createVariable(even)) {
      long bytes = k.liveBytes();
      long tensors = k.liveTensors();
      for (int i = 0; i < 100_000; i++) {
        variable.assign(i % 2 == 0 ? even : odd);
      }
      c.expect("assign").equal("live bytes", bytes, k.liveBytes());
      c.expect("assign").equal("live tensors", tensors, k.liveTensors());
    }
  }

  private static void flatAllocations(Context c) {
    Backend k = c.backend();
    try (Variable variable = k.createVariable(new float[6], MATRIX)) {
      long allocations = c.liveAllocations(c.engine());
      for (int i = 0; i < 200; i++) {
        try (Tensor next = sample(k)) {
          variable.assign(next);
        }
      }
      c.expect("assign")
          .equal("the engine's live allocations", allocations, c.liveAllocations(c.engine()));
    }
  }

  private static void override(Context c, DType dtype) {
    Elements values = Samples.special(dtype);
    for (Shape shape : List.of(Shape.of(values.size()), Shape.of(1, values.size()))) {
      Tensor source = values.upload(c.backend(), Shape.of(values.size()));
      Tensor shaped = source.reshape(shape);
      try (Variable variable = c.backend().createVariable(shaped)) {
        shaped.close();
        source.close();
        c.expect("createVariable")
            .with(dtype)
            .with("after its source closed")
            .tensor(values, shape, variable.value());
      }
    }
  }

  private static void atomicity(Context c) {
    Backend k = c.backend();
    Shape shape = Shape.of(256);
    Expect expect = c.expect("value").with("while other threads assign").shape(shape);
    try (Variable variable = k.createVariable(new float[256], shape)) {
      Threads.run(
          expect,
          Threads.COUNT,
          thread -> {
            for (int round = 0; round < 50; round++) {
              try (Scope unused = k.scope()) {
                variable.assign(k.constant(thread * 100 + round, shape));
                float[] seen = variable.value().toFloatArray();
                expect.each(seen.length, i -> seen[i] == seen[0], i -> seen[0], i -> seen[i]);
                expect.that(
                    seen[0] >= 0 && seen[0] < Threads.COUNT * 100, "nobody assigned %s", seen[0]);
              }
            }
          });
    }
  }
}
