/**
 * One tensor API with the same answers on every engine. Start at {@link org.isotensor.Backends}.
 *
 * <p>The interfaces here are for calling, and later releases may add methods to them. The ones that
 * users implement are {@link org.isotensor.GradientFunction} and {@link
 * org.isotensor.GradientsFunction}.
 */
@NullMarked
package org.isotensor;

import org.jspecify.annotations.NullMarked;
