/** Whole models, each written once and run on Isotensor or on DJL alone. */
@NullMarked
package org.isotensor.benchmarks.models;

import org.jspecify.annotations.NullMarked;
