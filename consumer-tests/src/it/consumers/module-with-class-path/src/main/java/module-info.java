module consumer {
  requires org.isotensor;
}
