package org.isotensor.tck.internal;

/** Something optional, beside dtypes and rank, that a check may need. */
public enum Feature {
  ELEMENT_HOOK("the elementAt hook"),
  ALLOCATION_HOOK("the liveAllocations hook"),
  REGISTRATION("a provider that is registered with ServiceLoader"),
  SAMPLER("a sampler of the engine's own"),
  REPRODUCIBLE_KERNELS("an override of Engine.reproducibleKernels"),
  REWRITES("an engine that allows Engine.canRewrite"),
  VIEWS("an override of Engine.reshape"),
  LARGE_TENSORS("a maxBytes of 1 GiB or more"),
  HUGE_TENSORS("-Dtck.huge=true, and memory for tensors above 2 GiB");

  private final String description;

  Feature(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }
}
