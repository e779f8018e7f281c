package org.isotensor.internal.autodiff;

import org.isotensor.DType;
import org.isotensor.Shape;

/**
 * A value that a tape follows.
 *
 * @param index its number among the tape's nodes
 * @param firstEdge the number of edges that the tape had before it, none of which can produce it
 */
record Node(int index, int firstEdge, DType dtype, Shape shape) {}
