/** The {@code isotensor} command-line tool. It is not an API. */
@NullMarked
package org.isotensor.cli;

import org.jspecify.annotations.NullMarked;
