/**
 * The test kit for engines. Extend {@link org.isotensor.tck.BackendVerification} in a JUnit 5
 * suite, or call {@link org.isotensor.tck.Kit} from a program.
 */
@NullMarked
package org.isotensor.tck;

import org.jspecify.annotations.NullMarked;
