/** The Isotensor API: tensors, variables and gradients with the same answers on every engine. */
@SuppressWarnings("module") // org.isotensor.spark is compiled after this module.
module org.isotensor {
  requires static org.jspecify;
  requires jdk.management;

  exports org.isotensor;
  exports org.isotensor.init;
  exports org.isotensor.random;
  exports org.isotensor.replicas;
  exports org.isotensor.spi;
  exports org.isotensor.variables;
  exports org.isotensor.internal.replicas to
      org.isotensor.spark;

  uses org.isotensor.spi.BackendProvider;
}
