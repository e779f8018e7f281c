package org.isotensor.replicas;

import java.io.Serializable;
import java.util.List;
import org.isotensor.Tensor;

/**
 * What each replica of a step computes. It is called on several threads at once, and on a cluster
 * it is serialized and may be called again after a failure.
 *
 * @param <T> a row of the batch
 */
@FunctionalInterface
public interface ReplicaFunction<T> extends Serializable {
  /**
   * Returns the mean loss over a share, which is never empty, as a float tensor of one element. It
   * runs in a scope and on a tape of its own, and makes its tensors on {@code replica.backend()}.
   */
  Tensor loss(Replica replica, List<T> share);
}
