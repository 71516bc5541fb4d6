package io.lutra.p4runtime.server;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;

/** How the server turns a request or an update down. */
final class Refusals {
  private Refusals() {}

  static StatusRuntimeException refusal(Status.Code code, String message) {
    return code.toStatus().withDescription(message).asRuntimeException();
  }

  static StatusRuntimeException unknownId() {
    return refusal(Status.Code.INVALID_ARGUMENT, "the program has nothing with that id");
  }

  static void refuseIf(boolean condition, Status.Code code, String message) {
    if (condition) {
      throw refusal(code, message);
    }
  }
}
