package org.isotensor.backend.djl;

import ai.djl.pytorch.jni.JniUtils;
import ai.djl.util.Platform;

/**
 * The build of PyTorch that DJL would load.
 *
 * @param version such as 2.7.1, perhaps followed by a date
 * @param classifier such as linux-x86_64
 * @param bundled whether it is on the class path; DJL downloads one that is not
 */
record NativeBuild(String version, String classifier, boolean bundled) {
  /** Asks DJL, which looks at the context class loader and at the machine's CUDA driver. */
  static NativeBuild chosen() {
    Platform platform = Platform.detectPlatform("pytorch");
    return new NativeBuild(
        platform.getVersion(), platform.getClassifier(), !platform.isPlaceholder());
  }

  /** Returns whether DJL has loaded a build already. It has no call that tells without loading. */
  static boolean isLoaded() {
    try {
      JniUtils.isGradMode();
      return true;
    } catch (UnsatisfiedLinkError notYet) {
      return false;
    }
  }
}
