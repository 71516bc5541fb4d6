package io.lutra.p4runtime.client;

import com.google.common.base.Ascii;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.Status;
import io.grpc.protobuf.StatusProto;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import p4.v1.P4RuntimeOuterClass;
import p4.v1.P4RuntimeOuterClass.Update;

/** Pairs each update of a failed Write with its own error, which the trailer holds in order. */
final class WriteErrors {
  private static final int MAX_NAMED = 3;
  private static final int MAX_MESSAGE_CHARS = 200;

  private WriteErrors() {}

  static SwitchFault explain(
      Throwable thrown, List<Update> batch, Function<Update, String> describe) {
    SwitchFault whole = SwitchFault.of(thrown);
    Status status = StatusProto.fromThrowable(whole);
    if (status == null || status.getDetailsCount() != batch.size()) {
      return whole;
    }
    List<String> named = new ArrayList<>();
    int failed = 0;
    for (int i = 0; i < batch.size(); i++) {
      P4RuntimeOuterClass.Error error;
      try {
        error = status.getDetails(i).unpack(P4RuntimeOuterClass.Error.class);
      } catch (InvalidProtocolBufferException e) {
        return whole;
      }
      var outcome = io.grpc.Status.fromCodeValue(error.getCanonicalCode());
      if (!outcome.isOk() && ++failed <= MAX_NAMED) {
        named.add(
            "%s: %s %s"
                .formatted(
                    describe.apply(batch.get(i)),
                    outcome.getCode(),
                    Ascii.truncate(error.getMessage(), MAX_MESSAGE_CHARS, "...")));
      }
    }
    return new SwitchFault(
        SwitchFault.Reason.REJECTED,
        "the switch refused %d of %d updates in a batch: %s%s"
            .formatted(
                failed, batch.size(), String.join("; ", named), failed > MAX_NAMED ? "; ..." : ""),
        whole);
  }
}
