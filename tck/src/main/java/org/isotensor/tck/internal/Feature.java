package org.isotensor.tck.internal;

/** Something optional, beside dtypes and rank, that a check may need. */
public enum Feature {
  ELEMENT_HOOK("the elementAt hook"),
  ALLOCATION_HOOK("the liveAllocations hook"),
  REGISTRATION("a provider that is registered with ServiceLoader"),
  SAMPLER("a sampler of the engine's own"),
  VIEWS("an override of Engine.reshape");

  private final String description;

  Feature(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }
}
