/**
 * Named variables whose values depend only on one seed and their paths. Start at {@link
 * org.isotensor.variables.VariableStore}.
 */
@NullMarked
package org.isotensor.variables;

import org.jspecify.annotations.NullMarked;
