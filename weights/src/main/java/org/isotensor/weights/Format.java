package org.isotensor.weights;

/** The formats that {@link Weights} reads. Later releases may add more. */
public enum Format {
  /** A TensorFlow GraphDef, binary or text. */
  GRAPH_DEF,
  /** An ONNX model, with or without external data. */
  ONNX,
  /** One safetensors file, or the index of several. */
  SAFETENSORS,
  /** One NumPy array. */
  NPY,
  /** An archive of NumPy arrays. */
  NPZ
}
