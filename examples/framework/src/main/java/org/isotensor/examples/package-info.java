/** The command line of the examples. */
@NullMarked
package org.isotensor.examples;

import org.jspecify.annotations.NullMarked;
