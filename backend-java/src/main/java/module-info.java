/** The engine {@code java}, which needs no native code. It is reached only as a service. */
module org.isotensor.backend.java {
  requires static org.jspecify;
  requires org.isotensor;

  provides org.isotensor.spi.BackendProvider with
      org.isotensor.backend.java.JavaProvider;
}
