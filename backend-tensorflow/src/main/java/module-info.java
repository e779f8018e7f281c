/** The engine {@code tensorflow}. */
module org.isotensor.backend.tensorflow {
  requires transitive org.isotensor;
  requires transitive tensorflow;
  // An automatic module: requiring it also resolves the one with TensorFlow's native libraries.
  requires com.sun.jna;
  requires static org.jspecify;

  exports org.isotensor.backend.tensorflow;

  provides org.isotensor.spi.BackendProvider with
      org.isotensor.backend.tensorflow.TensorFlowProvider;
}
