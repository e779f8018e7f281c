module consumer {
  requires org.isotensor;
  requires org.isotensor.weights;
}
