package org.isotensor.internal.replicas;

import java.util.List;
import java.util.function.Function;
import org.isotensor.ReplicaValue;
import org.isotensor.Tensor;
import org.isotensor.internal.autodiff.Parameter;
import org.jspecify.annotations.Nullable;

/** What a step needs of a variable, beyond what users see. */
public interface Replicated extends Parameter {
  /** A change that has all the memory it needs. Closing it without a commit undoes it. */
  interface Change extends AutoCloseable {
    /** Changes nothing. */
    Change NONE = () -> {};

    void commit();

    @Override
    default void close() {}
  }

  /** Prepares {@link #assign}. */
  Change prepareValue(String op, Tensor value);

  /** Prepares {@link #assignReplicaValues}. */
  Change prepareReplicaValues(String op, List<ReplicaValue> values);

  /** Prepares to replace the gradient with what a function makes of it, or of null for zeros. */
  Change prepareGradient(String op, Function<@Nullable Tensor, Tensor> sum);
}
