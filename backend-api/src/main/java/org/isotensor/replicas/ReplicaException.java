package org.isotensor.replicas;

/** A replica failed, for the reason that is this exception's cause. Its step changed nothing. */
public final class ReplicaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int replica;

  /** Says that the replica with this number failed. */
  public ReplicaException(int replica, Throwable cause) {
    super("step: replica " + replica + " failed: " + cause, cause);
    this.replica = replica;
  }

  /** Returns the number of the replica. */
  public int replica() {
    return replica;
  }
}
