package org.isotensor.benchmarks.models;

import ai.djl.ndarray.NDManager;
import org.isotensor.Backend;

/** The models that are raced. Those named "plain" use only the first release's operations. */
public enum Model {
  TRANSFORMER,
  LSTM,
  DECODING,
  RESNET_18,
  MOBILENET_V2,
  PLAIN_TRANSFORMER,
  PLAIN_CONVNET,
  PLAIN_LSTM;

  /** Builds the model on a backend, which owns it. */
  public Run on(Backend k) {
    return switch (this) {
      case DECODING -> new IsotensorDecoder(k);
      case PLAIN_TRANSFORMER, PLAIN_CONVNET, PLAIN_LSTM -> trained(new FirstReleaseFramework(k));
      default -> trained(new FusedFramework(k));
    };
  }

  /** Builds the same model on DJL alone, under a manager that owns it. */
  public Run on(NDManager manager) {
    return this == DECODING ? new DjlDecoder(manager) : trained(new DjlFramework(manager));
  }

  private <T> Run trained(Framework<T> framework) {
    Networks<T> networks = new Networks<>(framework);
    return switch (this) {
      case TRANSFORMER, PLAIN_TRANSFORMER -> networks.transformer();
      case LSTM, PLAIN_LSTM -> networks.lstm();
      case RESNET_18 -> networks.resNet18();
      case MOBILENET_V2 -> networks.mobileNetV2();
      case PLAIN_CONVNET -> networks.convnet();
      case DECODING -> throw new IllegalStateException("the decoder is not trained");
    };
  }
}
