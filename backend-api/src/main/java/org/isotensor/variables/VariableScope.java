package org.isotensor.variables;

import java.util.Objects;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.GradientSource;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializer;
import org.isotensor.init.Initializers;
import org.jspecify.annotations.Nullable;

/**
 * An immutable place in a store: a path, and the defaults for the variables asked for there. It is
 * a value to pass to a layer, not state of a thread, and an inner scope inherits all of its
 * settings.
 */
public final class VariableScope {
  private static final String OP = "getVariable";

  private final VariableStore store;
  private final String path;
  private final Initializer initializer;
  private final DType dtype;
  private final Reuse reuse;

  VariableScope(
      VariableStore store, String path, Initializer initializer, DType dtype, Reuse reuse) {
    this.store = store;
    this.path = path;
    this.initializer = Objects.requireNonNull(initializer, "scope: initializer is null");
    this.dtype = Objects.requireNonNull(dtype, "scope: dtype is null");
    this.reuse = Objects.requireNonNull(reuse, "scope: reuse is null");
  }

  /** Returns the store that holds the variables. */
  public VariableStore store() {
    return store;
  }

  /** Returns the segments from the root to here, joined by slashes; empty at the root. */
  public String path() {
    return path;
  }

  /**
   * Returns the default initializer, which is {@code glorot_uniform} at the root. In its place,
   * integers and bools get zeros.
   */
  public Initializer initializer() {
    return initializer;
  }

  /** Returns the default dtype, which is {@code FLOAT32} at the root. */
  public DType dtype() {
    return dtype;
  }

  /** Returns the reuse mode, which is {@link Reuse#CREATE_ONLY} at the root. */
  public Reuse reuse() {
    return reuse;
  }

  /** Returns the inner scope of this name. The same name always gives the same path. */
  public VariableScope scope(String name) {
    return new VariableScope(store, Names.join("scope", path, name), initializer, dtype, reuse);
  }

  /** Returns this scope with another default initializer. */
  public VariableScope withInitializer(Initializer initializer) {
    return new VariableScope(store, path, initializer, dtype, reuse);
  }

  /** Returns this scope with another default dtype. */
  public VariableScope withDType(DType dtype) {
    return new VariableScope(store, path, initializer, dtype, reuse);
  }

  /** Returns this scope with another reuse mode. */
  public VariableScope withReuse(Reuse reuse) {
    return new VariableScope(store, path, initializer, dtype, reuse);
  }

  /** Returns the existing variable of this name, whatever the reuse mode. */
  public Variable getVariable(String name) {
    return store.get(Names.join(OP, path, name));
  }

  /** As {@link #getVariable(String, VariableSpec)}, with this scope's dtype and initializer. */
  public Variable getVariable(String name, Shape shape) {
    return getVariable(name, VariableSpec.of(shape));
  }

  /** As {@link #getVariable(String, VariableSpec)}, with this scope's dtype. */
  public Variable getVariable(String name, Shape shape, Initializer initializer) {
    return getVariable(name, VariableSpec.of(shape).withInitializer(initializer));
  }

  /** As {@link #getVariable(String, VariableSpec)}, starting with this tensor. */
  public Variable getVariable(String name, Tensor initialValue) {
    return getVariable(name, VariableSpec.of(initialValue));
  }

  /**
   * Creates or returns the variable of this name, as the {@link #reuse} mode says. Threads that ask
   * for one name get one variable.
   *
   * @throws IllegalArgumentException if the reuse mode forbids that, or an existing variable has
   *     another shape, dtype, synchronization or aggregation; the message names the path and both
   *     sides
   */
  public Variable getVariable(String name, VariableSpec spec) {
    String full = Names.join(OP, path, name);
    Tensor initial = Objects.requireNonNull(spec, OP + ": spec is null").initialValue;
    DType wanted = spec.dtype != null ? spec.dtype : initial != null ? initial.dtype() : dtype;
    return store.atomically(
        OP,
        () -> {
          Variable existing = store.find(full).orElse(null);
          if (existing == null) {
            if (reuse == Reuse.REUSE_ONLY) {
              throw refused(full, spec, wanted, "it does not exist and the scope is REUSE_ONLY");
            }
            return create(full, spec, wanted);
          }
          if (reuse == Reuse.CREATE_ONLY) {
            throw refused(
                full,
                spec,
                wanted,
                "it exists as "
                    + describe(existing)
                    + " and the scope is CREATE_ONLY; use withReuse to share it");
          }
          if (!fits(existing, spec, wanted)) {
            throw refused(full, spec, wanted, "it exists as " + describe(existing));
          }
          checkOption(
              full, "synchronization", meaningOf(spec.synchronization), existing.synchronization());
          checkOption(full, "aggregation", spec.aggregation, existing.aggregation());
          return existing;
        });
  }

  @Override
  public String toString() {
    return "VariableScope(\"" + path + "\", " + dtype + ", " + reuse + ")";
  }

  private Variable create(String full, VariableSpec spec, DType wanted) {
    Tensor initial = spec.initialValue;
    if (initial != null && !fits(initial, spec, wanted)) {
      throw refused(full, spec, wanted, "its initial value is " + describe(initial));
    }
    Names.about(OP, full, () -> declare(full, spec, wanted));
    return store.get(full);
  }

  private void declare(String full, VariableSpec spec, DType wanted) {
    Tensor initial = spec.initialValue;
    Shape shape = initial != null ? initial.shape() : spec.shape;
    Variable variable =
        spec.synchronization == null && spec.aggregation == null
            ? store.backend().declareVariable(shape, wanted, full)
            : store
                .backend()
                .declareVariable(
                    shape,
                    wanted,
                    full,
                    Objects.requireNonNullElse(spec.synchronization, Synchronization.AUTO),
                    Objects.requireNonNullElse(spec.aggregation, Aggregation.NONE));
    try {
      if (spec.trainable != null) {
        variable.setTrainable(spec.trainable);
      }
      if (initial != null) {
        variable.assign(initial);
      }
      store.register(
          full, variable, initial != null ? null : initializerFor(spec, wanted), spec.collections);
    } catch (RuntimeException e) {
      variable.close();
      throw e;
    }
  }

  private Initializer initializerFor(VariableSpec spec, DType wanted) {
    if (spec.initializer != null) {
      return spec.initializer;
    }
    return !wanted.isFloat() && initializer.equals(Initializers.glorotUniform())
        ? Initializers.zero()
        : initializer;
  }

  private static boolean fits(GradientSource value, VariableSpec spec, DType wanted) {
    return value.dtype() == wanted && (!spec.validateShape || value.shape().equals(spec.shape));
  }

  private static @Nullable Synchronization meaningOf(@Nullable Synchronization asked) {
    return asked == Synchronization.AUTO ? Synchronization.ON_WRITE : asked;
  }

  private static <T> void checkOption(String full, String option, @Nullable T asked, T present) {
    if (asked != null && !asked.equals(present)) {
      throw new IllegalArgumentException(
          "%s: \"%s\" is asked for with the %s %s, but it exists with %s"
              .formatted(OP, full, option, asked, present));
    }
  }

  private static String describe(GradientSource value) {
    return value.dtype() + " " + value.shape();
  }

  private static IllegalArgumentException refused(
      String full, VariableSpec spec, DType wanted, String reason) {
    return new IllegalArgumentException(
        OP + ": \"" + full + "\" is asked for as " + wanted + " " + spec.shape + ", but " + reason);
  }
}
