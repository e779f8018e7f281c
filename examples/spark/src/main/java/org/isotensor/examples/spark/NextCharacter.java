package org.isotensor.examples.spark;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.examples.framework.Layer;
import org.isotensor.examples.framework.Metrics;
import org.isotensor.examples.framework.Pass;
import org.isotensor.examples.transformer.Transformer;
import org.isotensor.replicas.Replica;
import org.isotensor.replicas.ReplicaFunction;

/**
 * What a replica computes, on a thread or on an executor. It holds only sizes, so it can travel.
 */
record NextCharacter(Transformer architecture, int alphabet) implements ReplicaFunction<Window> {
  @Override
  public Tensor loss(Replica replica, List<Window> share) {
    int context = architecture.context();
    int[] ids = share.stream().flatMapToInt(window -> Arrays.stream(window.ids())).toArray();
    Tensor text =
        replica.backend().tensor(IntBuffer.wrap(ids), Shape.of(share.size(), context + 1L));
    // This finds the variables that the driver made with the same call.
    Layer model = architecture.build(replica.variables(), alphabet);
    Tensor logits = model.apply(text.slice(1, 0, context), Pass.training(replica.seed()));
    return Metrics.crossEntropy(logits, text.slice(1, 1, context + 1L));
  }
}
