/**
 * Holds reproducible mode to version 1 of the arithmetic. Each operation has a {@code Recipe}: a
 * call, and its bits as the documentation defines them, in scalar code that shares nothing with the
 * host kernels.
 */
@NullMarked
package org.isotensor.tck.internal.arithmetic;

import org.jspecify.annotations.NullMarked;
