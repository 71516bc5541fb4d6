package io.lutra.p4runtime.client;

import com.google.common.base.Throwables;
import io.grpc.Status;
import io.lutra.input.BadInputException;
import org.jspecify.annotations.Nullable;

/** Why a switch could not be read or changed. The message is written for its operator. */
public final class SwitchFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Few enough to be a metric's label. */
  public enum Reason {
    /** No answer, so any part of a request may have been applied. */
    UNREACHABLE,
    /** Another controller is primary. */
    DEPOSED,
    /** The goal, the settings or the switch's program rule the change out. Nothing was written. */
    REFUSED,
    /** The model store did not give the catalogue. */
    CATALOGUE,
    /** The switch answered with an error. */
    REJECTED,
    /** The switch does not hold what it acknowledged. */
    MISMATCH,
    /** A defect in Lutra. */
    INTERNAL
  }

  private final Reason reason;

  public SwitchFault(Reason reason, String message) {
    this(reason, message, null);
  }

  public SwitchFault(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }

  /** The fault behind whatever a future failed with. */
  public static SwitchFault of(Throwable thrown) {
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause instanceof SwitchFault fault) {
        return fault;
      }
      if (cause instanceof BadInputException) {
        return new SwitchFault(Reason.REFUSED, String.valueOf(cause.getMessage()), cause);
      }
    }
    return new SwitchFault(Reason.INTERNAL, Throwables.getRootCause(thrown).toString(), thrown);
  }

  /** The fault of a gRPC call that failed as a whole. */
  static SwitchFault ofCall(String call, Throwable thrown) {
    Status status = Status.fromThrowable(thrown);
    // A status that the server sent has no cause; one from the transport does.
    Throwable transport = status.getCause();
    Reason reason =
        switch (status.getCode()) {
          case UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED -> Reason.UNREACHABLE;
          default -> transport == null ? Reason.REJECTED : Reason.UNREACHABLE;
        };
    String detail;
    if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
      detail = "no answer in time";
    } else if (transport != null) {
      Throwable root = Throwables.getRootCause(transport);
      detail = root.getMessage() == null ? root.toString() : root.getMessage();
    } else {
      detail = status.getDescription();
    }
    return new SwitchFault(
        reason,
        call + " failed with " + status.getCode() + (detail == null ? "" : ": " + detail),
        thrown);
  }

  /** The gRPC status behind this fault, which is UNKNOWN if there is none. */
  public Status.Code code() {
    return Status.fromThrowable(this).getCode();
  }
}
