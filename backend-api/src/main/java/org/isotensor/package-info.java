/**
 * One tensor API with the same answers on every engine. Start at {@link org.isotensor.Backends}.
 */
@NullMarked
package org.isotensor;

import org.jspecify.annotations.NullMarked;
