/** Trains a character-level transformer that can move between engines. */
@NullMarked
package org.isotensor.examples.transformer;

import org.jspecify.annotations.NullMarked;
