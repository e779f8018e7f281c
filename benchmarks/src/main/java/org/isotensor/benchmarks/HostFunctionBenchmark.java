package org.isotensor.benchmarks;

import ai.djl.ndarray.NDArray;
import ai.djl.nn.Activation;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.isotensor.Tensor;
import org.openjdk.jmh.annotations.Param;

/** Functions of 2^22 float32 elements. Softmax takes rows of 1024. */
@SuppressWarnings("NullAway.Init") // JMH sets the parameter.
public class HostFunctionBenchmark extends HostKernelBenchmark {
  @Param({"exp", "tanh", "sigmoid", "softmax", "sum"})
  public String function;

  private record Forms(UnaryOperator<Tensor> ours, UnaryOperator<NDArray> theirs) {}

  @Override
  Job onJava(SplittableRandom random) {
    Tensor x = Sample.of(random, 4096, 1024).on(java);
    UnaryOperator<Tensor> form = forms().ours();
    return Job.making(java, () -> form.apply(x));
  }

  @Override
  Job onDjl(SplittableRandom random) {
    NDArray x = Sample.of(random, 4096, 1024).on(djl);
    UnaryOperator<NDArray> form = forms().theirs();
    return Job.making(djl, () -> form.apply(x));
  }

  private Forms forms() {
    return switch (function) {
      case "exp" -> new Forms(Tensor::exp, NDArray::exp);
      case "tanh" -> new Forms(Tensor::tanh, NDArray::tanh);
      case "sigmoid" -> new Forms(Tensor::sigmoid, Activation::sigmoid);
      case "softmax" -> new Forms(java::softmax, djl::softmax);
      case "sum" -> new Forms(java::sum, djl::sum);
      default ->
          throw new IllegalArgumentException("function is " + function + ", which is unknown");
    };
  }
}
