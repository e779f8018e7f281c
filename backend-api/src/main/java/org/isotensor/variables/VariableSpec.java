package org.isotensor.variables;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.isotensor.Aggregation;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Synchronization;
import org.isotensor.Tensor;
import org.isotensor.init.Initializer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable request for a variable: {@code VariableSpec.of(shape).withTrainable(false)}. What it
 * leaves open comes from its initial value, or else from the {@link VariableScope}.
 */
public final class VariableSpec {
  final Shape shape;
  final @Nullable DType dtype;
  final @Nullable Initializer initializer;
  final @Nullable Tensor initialValue;
  final @Nullable Boolean trainable;
  final List<String> collections;
  final boolean validateShape;
  final @Nullable Synchronization synchronization;
  final @Nullable Aggregation aggregation;

  private VariableSpec(Shape shape, Draft draft) {
    this.shape = shape;
    this.dtype = draft.dtype;
    this.initializer = draft.initializer;
    this.initialValue = draft.initialValue;
    this.trainable = draft.trainable;
    this.collections = draft.collections;
    this.validateShape = draft.validateShape;
    this.synchronization = draft.synchronization;
    this.aggregation = draft.aggregation;
  }

  /** Asks for a variable of this shape. */
  public static VariableSpec of(Shape shape) {
    Objects.requireNonNull(shape, "getVariable: shape is null");
    return new VariableSpec(shape, new Draft());
  }

  /** Asks for a variable that starts with this tensor, in its shape and dtype. */
  public static VariableSpec of(Tensor initialValue) {
    Objects.requireNonNull(initialValue, "getVariable: initialValue is null");
    return of(initialValue.shape()).withInitialValue(initialValue);
  }

  /** Sets the dtype. */
  public VariableSpec withDType(DType dtype) {
    Objects.requireNonNull(dtype, "getVariable: dtype is null");
    return with(draft -> draft.dtype = dtype);
  }

  /** Sets the initializer, in place of any initial value. */
  public VariableSpec withInitializer(Initializer initializer) {
    Objects.requireNonNull(initializer, "getVariable: initializer is null");
    return with(
        draft -> {
          draft.initializer = initializer;
          draft.initialValue = null;
        });
  }

  /**
   * Sets the first value, in place of any initializer. A new variable shares its storage at once,
   * even in a {@link VariableStore#deferred deferred} store, and the caller keeps the tensor.
   */
  public VariableSpec withInitialValue(Tensor initialValue) {
    Objects.requireNonNull(initialValue, "getVariable: initialValue is null");
    return with(
        draft -> {
          draft.initializer = null;
          draft.initialValue = initialValue;
        });
  }

  /**
   * Sets whether a new variable is {@link org.isotensor.Variable#isTrainable trainable}; by
   * default, floats are, unless they are {@code ON_READ}.
   */
  public VariableSpec withTrainable(boolean trainable) {
    return with(draft -> draft.trainable = trainable);
  }

  /** Sets the named collections that a new variable joins. */
  public VariableSpec withCollections(String... names) {
    List<String> checked =
        Arrays.stream(Objects.requireNonNull(names, "getVariable: names is null"))
            .map(name -> Names.notEmpty("getVariable", "a collection's name", name))
            .toList();
    return with(draft -> draft.collections = checked);
  }

  /**
   * Sets whether an initial value, or a variable that is reused, must have the requested shape, as
   * it must by default. If not, its own shape stands.
   */
  public VariableSpec withShapeValidation(boolean validateShape) {
    return with(draft -> draft.validateShape = validateShape);
  }

  /**
   * Sets how replicas share the variable; for a new one, the default is {@code AUTO}. If this is
   * set, a variable that is reused must have it.
   */
  public VariableSpec withSynchronization(Synchronization synchronization) {
    Objects.requireNonNull(synchronization, "getVariable: synchronization is null");
    return with(draft -> draft.synchronization = synchronization);
  }

  /**
   * Sets how the replicas' updates or values become one; for a new variable, the default is {@code
   * NONE}. If this is set, a variable that is reused must have it.
   */
  public VariableSpec withAggregation(Aggregation aggregation) {
    Objects.requireNonNull(aggregation, "getVariable: aggregation is null");
    return with(draft -> draft.aggregation = aggregation);
  }

  private VariableSpec with(Consumer<Draft> change) {
    Draft draft = new Draft();
    draft.dtype = dtype;
    draft.initializer = initializer;
    draft.initialValue = initialValue;
    draft.trainable = trainable;
    draft.collections = collections;
    draft.validateShape = validateShape;
    draft.synchronization = synchronization;
    draft.aggregation = aggregation;
    change.accept(draft);
    return new VariableSpec(shape, draft);
  }

  /** The settings while one of them changes. A new one has the defaults. */
  private static final class Draft {
    @Nullable DType dtype;
    @Nullable Initializer initializer;
    @Nullable Tensor initialValue;
    @Nullable Boolean trainable;
    List<String> collections = List.of();
    boolean validateShape = true;
    @Nullable Synchronization synchronization;
    @Nullable Aggregation aggregation;
  }
}
