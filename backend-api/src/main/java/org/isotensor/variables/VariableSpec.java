package org.isotensor.variables;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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

  private VariableSpec(
      Shape shape,
      @Nullable DType dtype,
      @Nullable Initializer initializer,
      @Nullable Tensor initialValue,
      @Nullable Boolean trainable,
      List<String> collections,
      boolean validateShape,
      @Nullable Synchronization synchronization,
      @Nullable Aggregation aggregation) {
    this.shape = shape;
    this.dtype = dtype;
    this.initializer = initializer;
    this.initialValue = initialValue;
    this.trainable = trainable;
    this.collections = collections;
    this.validateShape = validateShape;
    this.synchronization = synchronization;
    this.aggregation = aggregation;
  }

  /** Asks for a variable of this shape. */
  public static VariableSpec of(Shape shape) {
    Objects.requireNonNull(shape, "getVariable: shape is null");
    return new VariableSpec(shape, null, null, null, null, List.of(), true, null, null);
  }

  /** Asks for a variable that starts with this tensor, in its shape and dtype. */
  public static VariableSpec of(Tensor initialValue) {
    Objects.requireNonNull(initialValue, "getVariable: initialValue is null");
    return of(initialValue.shape()).withInitialValue(initialValue);
  }

  /** Sets the dtype. */
  public VariableSpec withDType(DType dtype) {
    Objects.requireNonNull(dtype, "getVariable: dtype is null");
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        initialValue,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }

  /** Sets the initializer, in place of any initial value. */
  public VariableSpec withInitializer(Initializer initializer) {
    Objects.requireNonNull(initializer, "getVariable: initializer is null");
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        null,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }

  /**
   * Sets the first value, in place of any initializer. A new variable shares its storage at once,
   * even in a {@link VariableStore#deferred deferred} store, and the caller keeps the tensor.
   */
  public VariableSpec withInitialValue(Tensor initialValue) {
    Objects.requireNonNull(initialValue, "getVariable: initialValue is null");
    return new VariableSpec(
        shape,
        dtype,
        null,
        initialValue,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }

  /**
   * Sets whether a new variable is {@link org.isotensor.Variable#isTrainable trainable}; by
   * default, floats are, unless they are {@code ON_READ}.
   */
  public VariableSpec withTrainable(boolean trainable) {
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        initialValue,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }

  /** Sets the named collections that a new variable joins. */
  public VariableSpec withCollections(String... names) {
    List<String> checked =
        Arrays.stream(Objects.requireNonNull(names, "getVariable: names is null"))
            .map(name -> Names.notEmpty("getVariable", "a collection's name", name))
            .toList();
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        initialValue,
        trainable,
        checked,
        validateShape,
        synchronization,
        aggregation);
  }

  /**
   * Sets whether an initial value, or a variable that is reused, must have the requested shape, as
   * it must by default. If not, its own shape stands.
   */
  public VariableSpec withShapeValidation(boolean validateShape) {
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        initialValue,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }

  /**
   * Sets how replicas share the variable; for a new one, the default is {@code AUTO}. If this is
   * set, a variable that is reused must have it.
   */
  public VariableSpec withSynchronization(Synchronization synchronization) {
    Objects.requireNonNull(synchronization, "getVariable: synchronization is null");
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        initialValue,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }

  /**
   * Sets how the replicas' updates or values become one; for a new variable, the default is {@code
   * NONE}. If this is set, a variable that is reused must have it.
   */
  public VariableSpec withAggregation(Aggregation aggregation) {
    Objects.requireNonNull(aggregation, "getVariable: aggregation is null");
    return new VariableSpec(
        shape,
        dtype,
        initializer,
        initialValue,
        trainable,
        collections,
        validateShape,
        synchronization,
        aggregation);
  }
}
