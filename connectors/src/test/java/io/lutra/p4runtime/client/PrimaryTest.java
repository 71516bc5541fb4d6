package io.lutra.p4runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.Status;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.RawClient;
import io.lutra.p4runtime.Wiretap;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.sink.SinkSettings;
import io.lutra.p4runtime.wire.MirrorCodec;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.Pipeline;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import p4.v1.P4RuntimeOuterClass.Update;

class PrimaryTest {
  @Test
  void aWriterThatWakesWithAWriteInHandReadsItsNoticesFirst() {
    var wiretap = new Wiretap();
    Update update =
        Update.newBuilder()
            .setType(Update.Type.INSERT)
            .setEntity(MirrorCodec.encode(new Mirroring.Session(1, 0)))
            .build();
    try (var device =
            SoftwareSwitch.builder(Pipeline.of(Layouts.DEFAULT)).intercept(wiretap).start();
        var link = new BlockingConnection(device.spec("s1"), SinkSettings.DEFAULT.limits());
        var successor = new RawClient(device.address())) {
      Primary primary = link.run(open -> Candidate.forCommand().bid(open, false, lost -> {}));

      assertThatThrownBy(
              () ->
                  link.run(
                      open -> {
                        // This holds the writer's executor, so it hears nothing, as in a pause.
                        assertThat(successor.bid(Long.MAX_VALUE, 0)).isEqualTo(Status.Code.OK);
                        successor.leave();
                        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
                        return primary.write(List.of(update), Update::toString, written -> {});
                      }))
          .hasMessageContaining("took the switch over");
      assertThat(wiretap.updates()).isEmpty();
    }
  }
}
