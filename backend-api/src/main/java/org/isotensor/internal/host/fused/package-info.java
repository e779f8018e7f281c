/** Many element-wise functions as one kernel, whose intermediates never leave the cache. */
@NullMarked
package org.isotensor.internal.host.fused;

import org.jspecify.annotations.NullMarked;
