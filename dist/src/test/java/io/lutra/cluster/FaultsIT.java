package io.lutra.cluster;

import static io.lutra.cluster.Patience.await;
import static io.lutra.cluster.Scrape.LUTRA;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.control.JobView;
import io.lutra.control.Order;
import io.lutra.fleet.Policy;
import io.lutra.replay.MadeUpTraffic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults under traffic, in any order. After each, the job must again reach every switch. */
@Tag("extended")
class FaultsIT {
  private static final Duration OUTAGE = Duration.ofSeconds(20);

  @TempDir static Path folder;
  private static Site site;
  private static Cable cable;
  private static FlinkCluster flink;
  private static long firstVersion;

  @BeforeAll
  static void deploy() throws Exception {
    site = new Site(folder, 3);
    cable = new Cable(site.fleet.switches().get("s3").address());
    site.readdress(Map.of("s3", cable.address()));
    flink = new FlinkCluster(folder, 2, FlinkCluster.SHORT_LIVED);
    flink.submit(site.configFile(), "--parallelism", 2);
    site.setRate(500);
    firstVersion = site.awaitVersionAbove(0);
    site.order(new Order.SetAction(MadeUpTraffic.SCAN, Policy.Action.MARK));
  }

  @AfterAll
  static void stop() throws Exception {
    if (flink != null) {
      flink.close();
    }
    cable.close();
    site.close();
  }

  @AfterEach
  void theLoopWorksAgain() throws Exception {
    double labelled = await("metrics").until(FaultsIT::labelledPackets, count -> count >= 0);
    await("more labelled packets").until(() -> labelledPackets() > labelled);
    long version = site.awaitVersionAbove(0);
    reissueFirstVersion();
    site.awaitVersionAbove(version);
    site.awaitDetections();
    JobView job = site.status();
    assertThat(job.policy().actions()).containsEntry(MadeUpTraffic.SCAN, Policy.Action.MARK);
    await("fresh rates")
        .until(() -> site.status().switches().stream().noneMatch(JobView.SwitchView::silent));
  }

  private static double labelledPackets() throws Exception {
    return flink.scrape().sum(LUTRA + "join_outcome_packets", "\"labelled\"");
  }

  /** Deploying stored models again is the quickest way to a new version. */
  private static void reissueFirstVersion() throws Exception {
    site.order(new Order.Deploy(site.storedCatalogue(firstVersion)));
  }

  @Test
  void theControllersTaskManagerIsKilled() throws Exception {
    flink.awaitNextCheckpoint();
    // Switches may then be ahead of the checkpoint that the job returns to.
    long version = site.awaitVersionAbove(0);
    reissueFirstVersion();
    await("the canary")
        .until(
            () ->
                site.fleet.switches().keySet().stream()
                    .anyMatch(name -> site.verdicts.version(name) > version));
    int restarts = flink.restarts();
    flink.kill(flink.controllersHost());

    site.awaitDetections();
    await("a restart").until(() -> flink.restarts() > restarts);
    flink.awaitRunning();
    assertThat(flink.job("/checkpoints").at("/counts/restored").asInt()).isPositive();
  }

  @Test
  void theBrokerIsRestarted() throws Exception {
    // The replay waits for Kafka to take each label, which would hold up its packets.
    site.play(false);
    site.broker.close();
    site.awaitDetections();
    Thread.sleep(OUTAGE.toMillis());
    site.awaitDetections();
    site.broker.resume();
    site.play(true);
    flink.awaitNextCheckpoint();
  }

  @Test
  void aSwitchIsRestarted() {
    long version = site.awaitVersionAbove(0);
    site.verdicts.excuseEmpty("s2");
    site.fleet.switches().get("s2").restart();

    await("its mirror session")
        .until(() -> site.fleet.switches().get("s2").dataPlane().mirrorSession().isPresent());
    site.awaitDetections();
    assertThat(site.verdicts.version("s2")).isGreaterThanOrEqualTo(version);
  }

  @Test
  void aSwitchIsCutOffDuringARollout() throws Exception {
    long version = site.awaitVersionAbove(0);
    cable.cut();
    await("the cut to be noticed")
        .until(() -> flink.scrape().sum(LUTRA + "sink_state_switches", "\"unreachable\"") == 1);
    reissueFirstVersion();
    await("the others to move on")
        .until(
            () -> site.verdicts.version("s1") > version && site.verdicts.version("s2") > version);
    flink.awaitNextCheckpoint();
    site.awaitDetections();
    assertThat(site.verdicts.version("s3")).isEqualTo(version);

    cable.mend();
    site.awaitVersionAbove(version);
  }
}
