package org.isotensor.benchmarks;

import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRowMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_saxpy;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemv;

import java.util.List;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;

/** Model code on ND4J, with its views, its in-place operations and its BLAS. */
final class Nd4jModelCode implements ModelCode {
  private final Nd4jPeer peer = new Nd4jPeer();

  @Override
  public Job rowTimesTransposed(Sample row, Sample weights) {
    INDArray x = row.on(peer);
    INDArray w = weights.on(peer);
    return Job.making(
        peer,
        () -> {
          INDArray product = Nd4j.createUninitialized(DataType.FLOAT, 1, w.size(0));
          multiply(entry(w, 0), w.rows(), w.columns(), entry(x, 0), entry(product, 0));
          return product;
        });
  }

  /**
   * ND4J has no autograd outside SameDiff's graphs. So the backward pass is written out: one
   * product for each step, straight into its view of the gradient.
   */
  @Override
  public Job splitGradient(Sample sequence, List<Sample> weights) {
    INDArray x = sequence.on(peer);
    List<INDArray> w = weights.stream().map(sample -> sample.on(peer)).toList();
    INDArray product = w.get(0).ulike();
    return Job.making(
        peer,
        () -> {
          try (INDArray loss = Nd4j.scalar(0f)) {
            for (int t = 0; t < w.size(); t++) {
              try (INDArray term = entries(x, t, t + 1).mul(w.get(t), product).sum()) {
                loss.addi(term);
              }
            }
          }
          INDArray gradient = x.ulike();
          float upstream = 1;
          for (int t = 0; t < w.size(); t++) {
            w.get(t).mul(upstream, entries(gradient, t, t + 1));
          }
          return gradient;
        });
  }

  /** A call to BLAS for each row is faster than {@code scatter_add} and {@code scatterUpdate}. */
  @Override
  public Job addToRows(Sample table, int[] rows, Sample updates) {
    INDArray all = table.on(peer);
    INDArray added = updates.on(peer);
    int width = all.columns();
    return Job.changing(
        () -> {
          FloatPointer from = entry(added, 0);
          FloatPointer to = entry(all, 0);
          for (int i = 0; i < rows.length; i++) {
            cblas_saxpy(
                width,
                1,
                from.position((long) i * width),
                1,
                to.position((long) rows[i] * width),
                1);
          }
        },
        () -> peer.readBack(all));
  }

  @Override
  public Job appendAndScore(Sample cache, int filled, Sample key, Sample query) {
    INDArray keys = cache.on(peer);
    INDArray newest = key.on(peer);
    INDArray q = query.on(peer);
    return Job.making(
        peer,
        () -> {
          entries(keys, filled - 1, filled).assign(newest);
          INDArray scores = Nd4j.createUninitialized(DataType.FLOAT, q.size(0), 1, filled);
          // The batched matmul does not use BLAS, and is slower than a call for each head.
          for (int head = 0; head < q.size(0); head++) {
            multiply(
                entry(keys, head), filled, (int) q.size(2), entry(q, head), entry(scores, head));
          }
          return scores;
        });
  }

  /** Finding the largest k times is far faster than {@code top_k}, or than a sort. */
  @Override
  public Job topK(Sample logits, int k) {
    INDArray x = logits.on(peer);
    return Job.making(
        peer,
        () -> {
          float[] largest = new float[k];
          try (INDArray rest = x.dup()) {
            for (int i = 0; i < k; i++) {
              try (INDArray found = rest.argMax()) {
                largest[i] = rest.getFloat(found.getLong(0));
                rest.putScalar(found.getLong(0), Float.NEGATIVE_INFINITY);
              }
            }
          }
          return peer.upload(largest, k);
        });
  }

  @Override
  public void close() {
    peer.close();
  }

  /** Multiplies a row-major matrix by a vector in ND4J's BLAS. */
  private static void multiply(
      FloatPointer matrix, int rows, int columns, FloatPointer vector, FloatPointer product) {
    cblas_sgemv(
        CblasRowMajor, CblasNoTrans, rows, columns, 1, matrix, columns, vector, 1, 0, product, 1);
  }

  /** Points at an entry of axis 0. */
  private static FloatPointer entry(INDArray x, long index) {
    return new FloatPointer(x.data().addressPointer()).getPointer(index * x.stride(0));
  }

  /** Returns a view of a range of axis 1. */
  private static INDArray entries(INDArray x, long start, long stop) {
    return x.get(NDArrayIndex.all(), NDArrayIndex.interval(start, stop), NDArrayIndex.all());
  }
}
