package io.lutra.p4runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.model.Layouts;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.sink.SinkSettings;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Two writers of one job, the older of which was cut off and never heard of the newer. */
class CandidateTest {
  private final AtomicLong minutes = new AtomicLong();
  private final InstantSource ticking = () -> Instant.ofEpochSecond(60 * minutes.incrementAndGet());
  private final Clock clock = ticking.withZone(ZoneOffset.UTC);
  private final Candidate older = new Candidate("job", clock);
  private final Candidate newer = new Candidate("job", clock);
  private final List<BlockingConnection> links = new ArrayList<>();
  @AutoClose private final SoftwareSwitch device = SoftwareSwitch.start(Layouts.DEFAULT, 1);

  @AfterEach
  void disconnect() {
    links.forEach(BlockingConnection::close);
  }

  @Test
  void aWriterOutbidsItsOwnDeadStreamButNotItsSuccessor() {
    bid(older);
    bid(older);
    bid(newer);

    assertThatThrownBy(() -> bid(older)).hasMessageContaining("another writer of this job");
  }

  @Test
  void theSuccessorWinsEvenIfTheOlderReachesARestartedSwitchFirst() {
    bid(older);
    bid(newer);
    device.restart();
    bid(older);

    assertThat(bid(newer)).isNotNull();
  }

  private Primary bid(Candidate candidate) {
    var link = new BlockingConnection(device.spec("s1"), SinkSettings.DEFAULT.limits());
    links.add(link);
    return link.run(open -> candidate.bid(open, false, lost -> {}));
  }
}
