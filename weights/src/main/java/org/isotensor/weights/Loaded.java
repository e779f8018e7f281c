package org.isotensor.weights;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.isotensor.ReplicaValue;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.weights.internal.format.Sharing;
import org.isotensor.weights.internal.model.Elements;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds for one variable, as tensors in the caller's scope.
 *
 * @param own the replicas' own values that stand behind the tensor, if any do
 */
record Loaded(Tensor tensor, Sharing saved, List<ReplicaValue> own) {
  /**
   * Loads the own values beside a tensor, unless the target has no use for them. They are left out
   * if they do not come to that tensor, as when another tool has edited it.
   *
   * @param target null if the variable is yet to be created
   */
  static Loaded of(Weights weights, Sharing saved, Tensor tensor, @Nullable Variable target) {
    Loaded alone = new Loaded(tensor, saved, List.of());
    if (saved.replicas().isEmpty() || (target != null && !alone.isSharedAlike(target))) {
      return alone;
    }
    List<ReplicaValue> values = new ArrayList<>();
    for (Sharing.Own own : saved.replicas()) {
      Tensor value =
          own.data() != null
              ? decode(own.data(), tensor)
              : load(weights, requireNonNull(own.tensor()), tensor);
      if (value == null) {
        return alone;
      }
      values.add(new ReplicaValue(value, own.weight()));
    }
    return alone.isAggregateOf(values) ? new Loaded(tensor, saved, values) : alone;
  }

  void assignTo(Variable variable) {
    if (own.isEmpty() || !isSharedAlike(variable)) {
      variable.assign(tensor);
    } else {
      variable.assignReplicaValues(own);
    }
  }

  Variable newVariable(String name) {
    Variable variable = declare(name);
    assignTo(variable);
    return variable;
  }

  private Variable declare(@Nullable String name) {
    return tensor
        .backend()
        .declareVariable(
            tensor.shape(), tensor.dtype(), name, saved.synchronization(), saved.aggregation());
  }

  private boolean isSharedAlike(Variable variable) {
    return variable.synchronization() == saved.synchronization()
        && variable.aggregation() == saved.aggregation();
  }

  @SuppressWarnings("try") // The scope is there only to close the aggregate.
  private boolean isAggregateOf(List<ReplicaValue> values) {
    try (Scope scope = tensor.backend().scope();
        Variable trial = declare(null)) {
      trial.assignReplicaValues(values);
      return Capture.tensorOf(trial, values).digest().equals(tensor.digest());
    }
  }

  private static @Nullable Tensor decode(ByteString data, Tensor like) {
    if (data.size() != Elements.byteCount(like)) {
      return null;
    }
    Buffer elements =
        Elements.view(ByteBuffer.wrap(data.toByteArray()).order(LITTLE_ENDIAN), like.dtype());
    return like.backend().tensorFrom(like.shape(), like.dtype(), sink -> sink.put(elements));
  }

  private static @Nullable Tensor load(Weights weights, String name, Tensor like) {
    WeightsEntry entry = weights.entry(name);
    return entry.shape().equals(like.shape()) && entry.canLoadAs(like.dtype())
        ? weights.load(name, like.backend(), like.dtype())
        : null;
  }
}
