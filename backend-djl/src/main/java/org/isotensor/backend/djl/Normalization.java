package org.isotensor.backend.djl;

/** The normalizations and the losses. */
interface Normalization extends DjlKernels {}
