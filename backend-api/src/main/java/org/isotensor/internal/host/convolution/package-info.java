/**
 * The host kernels of convolution, which unfold a small block of the images at a time.
 *
 * <p>A <em>tap</em> is a place in the kernel's window, and a <em>term</em> a pair of a channel and
 * a tap. <em>Pixels</em> and <em>positions</em> are the places in an image and in a map. Both are
 * counted on through the batch, so that a block may span several small images.
 */
@NullMarked
package org.isotensor.internal.host.convolution;

import org.jspecify.annotations.NullMarked;
