package org.isotensor.benchmarks;

import static org.isotensor.benchmarks.SamplerWork.FEW;
import static org.isotensor.benchmarks.SamplerWork.PARTS;
import static org.isotensor.benchmarks.SamplerWork.SIZE;

import ai.djl.ndarray.NDArray;
import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import java.util.function.Supplier;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.CustomOp;
import org.nd4j.linalg.api.ops.random.custom.RandomExponential;
import org.nd4j.linalg.api.ops.random.custom.RandomGamma;
import org.nd4j.linalg.api.ops.random.custom.RandomPoisson;
import org.nd4j.linalg.api.ops.random.impl.BinomialDistribution;
import org.nd4j.linalg.api.ops.random.impl.LogNormalDistribution;
import org.nd4j.linalg.factory.Nd4j;
import org.tensorflow.internal.c_api.TFE_Op;
import org.tensorflow.internal.c_api.TFE_TensorHandle;
import org.tensorflow.internal.c_api.global.tensorflow;

/** The engines' own samplers, called directly. What they set up lasts as long as the JVM. */
final class OwnSamplers {
  private OwnSamplers() {}

  static Runnable of(String engine, SamplerWork work) {
    return switch (engine) {
      case "djl" -> ofPyTorch(work);
      case "tensorflow" -> ofTensorFlow(work);
      default -> ofNd4j(work);
    };
  }

  /** DJL has no calls for these, so a script reaches them. */
  private static Runnable ofPyTorch(SamplerWork work) {
    String empty = "torch.empty([" + SIZE + "])";
    String first = "torch.expand(torch.full([1], %s), [%d])".formatted(work.parameter(0), SIZE);
    String call =
        switch (work) {
          case EXPONENTIAL -> "torch.exponential_(" + empty + ")";
          case CAUCHY -> "torch.cauchy_(" + empty + ")";
          case LOG_NORMAL -> "torch.log_normal_(" + empty + ", 0., 1.)";
          case GAMMA, SMALL_GAMMA -> "torch._standard_gamma(" + first + ")";
          case DIRICHLET ->
              "torch._sample_dirichlet(torch.view(%s, [-1, %d]))".formatted(first, PARTS);
          case POISSON, LARGE_POISSON -> "torch.poisson(" + first + ")";
          case BINOMIAL ->
              "torch.binomial(%s, torch.full([1], %s))".formatted(first, work.parameter(1));
          case GEOMETRIC, RARE_GEOMETRIC ->
              "torch.geometric_(%s, %s)".formatted(empty, work.parameter(0));
          case MANY_RATES -> "torch.poisson(x)";
          case CATEGORICAL -> "torch.multinomial(torch.softmax(x, 1), 1)";
          case CHOICE -> "torch.multinomial(x, " + SIZE + ", True)";
          case DISTINCT_CHOICE -> "torch.multinomial(x, " + FEW + ", False)";
          case SHUFFLE -> "torch.index_select(x, 0, torch.randperm(" + SIZE + "))";
          default -> throw lacks("PyTorch", work);
        };
    NDArray x = work.input().on(new DjlPeer());
    PtSymbolBlock script =
        DjlModelCode.compile(
            x.getManager(),
            "def draw(self: __torch__.Script, x: Tensor) -> Tensor:\n  return " + call + "\n");
    IValue argument = IValue.from((PtNDArray) x);
    return () -> IValueUtils.runMethod(script, "draw", argument).close();
  }

  private static Runnable ofTensorFlow(SamplerWork work) {
    TensorFlowPeer tf = new TensorFlowPeer(false);
    TFE_TensorHandle seed = tf.longs(42, 0);
    TFE_TensorHandle shape = tf.longs(SIZE);
    TFE_TensorHandle first = tf.upload(new float[] {(float) work.parameter(0)});
    TFE_TensorHandle x = work.input().on(tf);
    Supplier<TFE_TensorHandle> draw =
        switch (work) {
          case GAMMA, SMALL_GAMMA -> () -> tf.run("StatelessRandomGammaV2", shape, seed, first);
          case POISSON, LARGE_POISSON, MANY_RATES -> {
            TFE_TensorHandle rates = work == SamplerWork.MANY_RATES ? x : first;
            yield () -> tf.execute(ofFloats(tf, "StatelessRandomPoisson"), shape, seed, rates);
          }
          case BINOMIAL -> {
            TFE_TensorHandle p = tf.upload(new float[] {(float) work.parameter(1)});
            yield () -> tf.execute(ofFloats(tf, "StatelessRandomBinomial"), shape, seed, first, p);
          }
          case CATEGORICAL, CHOICE -> {
            boolean many = work == SamplerWork.CHOICE;
            TFE_TensorHandle logits =
                many ? tf.run("Reshape", tf.run("Log", x), tf.longs(1, FEW)) : x;
            TFE_TensorHandle count = tf.integer(many ? SIZE : 1);
            yield () -> tf.run("StatelessMultinomial", logits, count, seed);
          }
          case SHUFFLE -> () -> tf.run("RandomShuffle", x);
          default -> throw lacks("TensorFlow", work);
        };
    return () -> tf.release(draw.get());
  }

  private static TFE_Op ofFloats(TensorFlowPeer tf, String name) {
    TFE_Op op = tf.op(name);
    tensorflow.TFE_OpSetAttrType(op, "dtype", tensorflow.TF_FLOAT);
    return op;
  }

  private static Runnable ofNd4j(SamplerWork work) {
    INDArray shape = Nd4j.createFromArray(new long[] {SIZE});
    INDArray first = Nd4j.createFromArray((float) work.parameter(0));
    INDArray one = Nd4j.createFromArray(1f);
    INDArray out = Nd4j.createUninitialized(DataType.FLOAT, SIZE);
    return switch (work) {
      case EXPONENTIAL -> () -> Nd4j.exec(new RandomExponential(shape, out, 1));
      case LOG_NORMAL -> () -> Nd4j.getExecutioner().exec(new LogNormalDistribution(out, 0, 1));
      case BINOMIAL ->
          () ->
              Nd4j.getExecutioner()
                  .exec(new BinomialDistribution(out, (int) work.parameter(0), work.parameter(1)));
      case GAMMA -> () -> runAndFree(new RandomGamma(shape, first, one));
      case POISSON -> () -> runAndFree(new RandomPoisson(shape, first));
      default -> throw lacks("ND4J", work);
    };
  }

  private static void runAndFree(CustomOp op) {
    Nd4j.exec(op)[0].close();
  }

  private static IllegalArgumentException lacks(String engine, SamplerWork work) {
    return new IllegalArgumentException(engine + " has no sampler for " + work);
  }
}
