/** Shape algebra, argument checks and the table of dtypes. Nothing here knows a tensor. */
@NullMarked
package org.isotensor.internal.shape;

import org.jspecify.annotations.NullMarked;
