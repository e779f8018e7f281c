package org.isotensor.benchmarks;

import java.util.List;
import org.isotensor.Backend;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Variable;

/** Model code as a user of Isotensor writes it. */
final class IsotensorModelCode implements ModelCode {
  private final IsotensorPeer peer;
  private final Backend k;

  IsotensorModelCode(String engine) {
    peer = new IsotensorPeer(engine);
    k = peer.backend;
  }

  @Override
  public Job rowTimesTransposed(Sample row, Sample weights) {
    Tensor x = row.on(peer);
    Tensor w = weights.on(peer);
    return peer.inScope(() -> x.matmul(w.transpose()));
  }

  @Override
  public Job splitGradient(Sample sequence, List<Sample> weights) {
    Tensor x = sequence.on(peer);
    List<Tensor> w = weights.stream().map(sample -> sample.on(peer)).toList();
    return peer.inScope(
        () -> {
          try (Tape tape = k.tape()) {
            tape.watch(x);
            List<Tensor> steps = x.split(1, w.size());
            Tensor loss = steps.get(0).mul(w.get(0)).sum();
            for (int t = 1; t < w.size(); t++) {
              loss = loss.add(steps.get(t).mul(w.get(t)).sum());
            }
            return tape.gradient(loss, x);
          }
        });
  }

  @Override
  public Job addToRows(Sample table, int[] rows, Sample updates) {
    Variable variable = k.createVariable(table.values(), Shape.of(table.dims()));
    Tensor indices = k.tensor(rows, Shape.of(rows.length));
    Tensor added = updates.on(peer);
    return Job.changing(
        () -> variable.scatterAdd(indices, added, 0), Job.making(peer, variable::value).answer());
  }

  @Override
  public Job appendAndScore(Sample cache, int filled, Sample key, Sample query) {
    Variable keys = k.createVariable(cache.values(), Shape.of(cache.dims()));
    Tensor newest = key.on(peer);
    Tensor q = query.on(peer);
    return peer.inScope(
        () -> {
          keys.assignSlice(1, filled - 1, newest);
          return q.matmul(keys.value().slice(1, 0, filled).transpose(0, 2, 1));
        });
  }

  @Override
  public Job topK(Sample logits, int count) {
    Tensor x = logits.on(peer);
    return peer.inScope(() -> x.topK(count, 0).values());
  }

  @Override
  public void close() {
    peer.close();
  }
}
