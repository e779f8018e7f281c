package org.isotensor.backend.djl;

/** Attention. */
interface Attention extends DjlKernels {}
