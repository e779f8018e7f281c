/** Recipes for a variable's first value. Start at {@link org.isotensor.init.Initializers}. */
@NullMarked
package org.isotensor.init;

import org.jspecify.annotations.NullMarked;
