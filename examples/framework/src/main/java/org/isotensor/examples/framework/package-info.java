/** A small neural network framework, written on the public API alone. */
@NullMarked
package org.isotensor.examples.framework;

import org.jspecify.annotations.NullMarked;
