/** Trains one image classifier on every engine. */
@NullMarked
package org.isotensor.examples.classifier;

import org.jspecify.annotations.NullMarked;
