/** Turns the results of one JMH run into the table and the chart of the documentation. */
@NullMarked
package org.isotensor.benchmarks.report;

import org.jspecify.annotations.NullMarked;
