/** What checks are made of, and how they run. Not part of the API. */
@NullMarked
package org.isotensor.tck.internal;

import org.jspecify.annotations.NullMarked;
