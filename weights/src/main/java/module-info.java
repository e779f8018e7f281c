/** Reads GraphDef, ONNX, safetensors and NumPy files, and saves checkpoints. */
module org.isotensor.weights {
  requires transitive org.isotensor;
  requires static org.jspecify;

  // Only to compile against: the jar holds its own copies of these two, in internal packages.
  requires static com.fasterxml.jackson.core;
  requires static com.google.protobuf;

  // What the copy of protobuf needs.
  requires java.logging;
  requires jdk.unsupported;

  exports org.isotensor.weights;
}
