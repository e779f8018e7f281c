package org.isotensor.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tensorflow.internal.c_api.TFE_Op;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.internal.c_api.global.tensorflow;

/** Model code on TensorFlow's eager mode. It has no strided views, but updates rows in place. */
final class TensorFlowModelCode implements ModelCode {
  private final TensorFlowPeer tf = new TensorFlowPeer(false);

  @Override
  public Job rowTimesTransposed(Sample row, Sample weights) {
    TFE_TensorHandle x = row.on(tf);
    TFE_TensorHandle w = weights.on(tf);
    return Job.making(tf, () -> tf.execute(flagged("MatMul", "transpose_b"), x, w));
  }

  /**
   * TensorFlow's tape is not in its Java or C API. So the backward pass is written out: one product
   * for each step, and one concatenation.
   */
  @Override
  public Job splitGradient(Sample sequence, List<Sample> weights) {
    TFE_TensorHandle x = sequence.on(tf);
    List<TFE_TensorHandle> w = weights.stream().map(sample -> sample.on(tf)).toList();
    TFE_TensorHandle axis = tf.integer(1);
    TFE_TensorHandle allAxes = tf.longs(0, 1, 2);
    TFE_TensorHandle upstream = tf.upload(new float[] {1});
    return Job.making(
        tf,
        () -> {
          TFE_Op split = tf.op("Split");
          tensorflow.TFE_OpSetAttrInt(split, "num_split", w.size());
          List<TFE_TensorHandle> steps = tf.executeForMany(split, w.size(), axis, x);
          TFE_TensorHandle loss = tf.upload(new float[] {0});
          for (int t = 0; t < w.size(); t++) {
            TFE_TensorHandle product = tf.run("Mul", steps.get(t), w.get(t));
            TFE_TensorHandle term = tf.run("Sum", product, allAxes);
            TFE_TensorHandle earlier = loss;
            loss = tf.add(earlier, term);
            List.of(steps.get(t), product, term, earlier).forEach(tf::release);
          }
          tf.release(loss);
          return tf.concatAndRelease(
              w.stream().map(each -> tf.run("Mul", upstream, each)).toList(), axis);
        });
  }

  @Override
  public Job addToRows(Sample table, int[] rows, Sample updates) {
    TFE_TensorHandle all = table.on(tf);
    TFE_TensorHandle indices = tf.integers(rows);
    TFE_TensorHandle added = updates.on(tf);
    return Job.changing(
        () -> tf.release(tf.run("InplaceAdd", all, indices, added)), () -> tf.readBack(all));
  }

  /**
   * The cache is held as a matrix of keys, since only rows can be updated in place or sliced
   * without a copy. A product for each head is then faster than one with a copied slice.
   */
  @Override
  public Job appendAndScore(Sample cache, int filled, Sample key, Sample query) {
    int heads = (int) cache.dims()[0];
    int length = (int) cache.dims()[1];
    int width = (int) cache.dims()[2];
    TFE_TensorHandle keys = tf.upload(cache.values(), (long) heads * length, width);
    TFE_TensorHandle newest = tf.upload(key.values(), heads, width);
    TFE_TensorHandle q = tf.upload(query.values(), heads, width);
    TFE_TensorHandle lastRows =
        tf.integers(IntStream.range(0, heads).map(head -> head * length + filled - 1).toArray());
    List<TFE_TensorHandle> starts =
        IntStream.range(0, heads).mapToObj(head -> tf.longs((long) head * length, 0)).toList();
    TFE_TensorHandle size = tf.longs(filled, width);
    TFE_TensorHandle axis = tf.integer(0);
    return Job.making(
        tf,
        () -> {
          tf.release(tf.run("InplaceUpdate", keys, lastRows, newest));
          TFE_Op split = tf.op("Split");
          tensorflow.TFE_OpSetAttrInt(split, "num_split", heads);
          List<TFE_TensorHandle> queries = tf.executeForMany(split, heads, axis, q);
          List<TFE_TensorHandle> scores = new ArrayList<>();
          for (int head = 0; head < heads; head++) {
            TFE_TensorHandle soFar = tf.run("Slice", keys, starts.get(head), size);
            scores.add(tf.execute(flagged("MatMul", "transpose_b"), queries.get(head), soFar));
            tf.release(soFar);
          }
          queries.forEach(tf::release);
          return tf.concatAndRelease(scores, axis);
        });
  }

  @Override
  public Job topK(Sample logits, int k) {
    TFE_TensorHandle x = logits.on(tf);
    TFE_TensorHandle count = tf.integer(k);
    return Job.making(
        tf,
        () -> {
          List<TFE_TensorHandle> found = tf.executeForMany(tf.op("TopKV2"), 2, x, count);
          tf.release(found.get(1));
          return found.get(0);
        });
  }

  @Override
  public void close() {
    tf.close();
  }

  private TFE_Op flagged(String name, String attribute) {
    TFE_Op op = tf.op(name);
    tensorflow.TFE_OpSetAttrBool(op, attribute, (byte) 1);
    return op;
  }
}
