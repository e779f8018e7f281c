/** The Isotensor API: tensors, variables and gradients with the same answers on every engine. */
module org.isotensor {
  requires static org.jspecify;
  requires jdk.management;

  exports org.isotensor;
  exports org.isotensor.init;
  exports org.isotensor.random;
  exports org.isotensor.spi;
  exports org.isotensor.variables;

  uses org.isotensor.spi.BackendProvider;
}
