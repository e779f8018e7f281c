/** Reads GraphDef, ONNX, safetensors and NumPy files, and saves checkpoints. */
module org.isotensor.weights {
  requires transitive org.isotensor;
  requires com.fasterxml.jackson.core;
  requires com.google.protobuf;
  requires java.logging;
  requires static org.jspecify;

  exports org.isotensor.weights;

  // The text parser reaches generated messages by reflection.
  opens org.isotensor.weights.internal.proto to
      com.google.protobuf;
}
