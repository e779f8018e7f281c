package org.isotensor.tck.internal.compute.reference;

/** The true value of one element, and how far from it an engine may be. */
public record Estimate(double value, double bound) {}
