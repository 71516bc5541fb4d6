package io.lutra.cluster;

import static io.lutra.cluster.Patience.await;
import static io.lutra.cluster.Scrape.LUTRA;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.messages.Envelopes;
import io.lutra.rates.SwitchRate;
import io.lutra.replay.KafkaOutlet;
import io.lutra.replay.MadeUpTraffic;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rates from a preloaded topic are the same whatever befalls the job while it reads them. */
@Tag("extended")
class WindowCountsIT {
  private static final int SWITCHES = 6;
  private static final int SECONDS = 60;

  private record Window(String switchName, long endMillis) {}

  @Test
  void faultsChangeNoCount(@TempDir Path folder) throws Exception {
    try (var site = new Site(folder, 0);
        var flink = new FlinkCluster(folder, 2, FlinkCluster.SHORT_LIVED)) {
      Map<Window, Long> sent = preload(site);
      double packets = sent.values().stream().mapToLong(count -> count).sum();
      site.settings.withObject("/input").put("stopAtEnd", true);

      flink.submit(site.configFile(), "--parallelism", 2);
      awaitEnd(flink);
      assertThat(flink.job("/exceptions").findValues("stacktrace")).isEmpty();
      List<SwitchRate> calm = rates(site.kafka);
      assertThat(byWindow(calm)).isEqualTo(sent);

      // Each fetch now waits, and brings little, so that the faults come while there is more.
      site.settings
          .withObject("/kafka/properties")
          .put("max.partition.fetch.bytes", "16384")
          .put("fetch.min.bytes", "10000000")
          .put("fetch.max.wait.ms", "400");
      flink.submit(site.configFile(), "--parallelism", 2);
      await("a first part").until(() -> packetsRead(flink) > packets / 20);
      flink.awaitNextCheckpoint();
      assertThat(packetsRead(flink)).isLessThan(packets / 2);
      site.broker.close();
      Thread.sleep(10_000);
      site.broker.resume();

      flink.awaitNextCheckpoint();
      int written = rates(site.kafka).size();
      await("windows after the checkpoint").until(() -> rates(site.kafka).size() > written);
      assertThat(packetsRead(flink)).isLessThan(packets);
      flink.kill(flink.controllersHost());
      awaitEnd(flink);
      assertThat(flink.job("/checkpoints").at("/counts/restored").asInt()).isPositive();

      List<SwitchRate> all = rates(site.kafka);
      List<SwitchRate> disturbed = all.subList(calm.size(), all.size());
      System.out.printf(
          "%d windows of %.0f packets came as %d records%n",
          sent.size(), packets, disturbed.size());
      assertThat(byWindow(disturbed)).isEqualTo(byWindow(calm));
    }
  }

  private static Map<Window, Long> preload(Site site) throws Exception {
    Map<Window, Long> counts = new HashMap<>();
    var random = new SplittableRandom(2);
    var traffic = new MadeUpTraffic(2);
    List<KafkaOutlet> outlets =
        IntStream.range(0, SWITCHES)
            .mapToObj(number -> new KafkaOutlet("span" + number, site.fleet.publisher()))
            .toList();
    long start = (System.currentTimeMillis() / 1_000 - 2 * SECONDS) * 1_000;
    for (long time = start; time < start + SECONDS * 1_000; time += 50) {
      for (KafkaOutlet outlet : outlets) {
        for (int left = random.nextInt(1, 40); left > 0; left--) {
          traffic.next();
          outlet.send(traffic.frame(), traffic.label(), time);
          counts.merge(new Window(outlet.switchName(), (time / 1_000 + 1) * 1_000), 1L, Long::sum);
        }
        outlet.flush();
      }
    }
    site.fleet.publisher().flush();
    return counts;
  }

  private static double packetsRead(FlinkCluster flink) throws Exception {
    return flink.scrape().sum(LUTRA + "packets");
  }

  private static void awaitEnd(FlinkCluster flink) {
    await("the job's end").until(() -> flink.job("").path("state").asText(), "FINISHED"::equals);
  }

  private static List<SwitchRate> rates(KafkaSettings kafka) throws Exception {
    try (var reader = new TopicReader(kafka, Topic.RATES)) {
      return reader.readBacklog().stream()
          .map(record -> Envelopes.read(record.value(), SwitchRate.class))
          .toList();
    }
  }

  /** A window that was written twice must have had one count both times. */
  private static Map<Window, Long> byWindow(List<SwitchRate> rates) {
    Map<Window, Long> counts = new HashMap<>();
    for (SwitchRate rate : rates) {
      Long earlier = counts.put(new Window(rate.switchName(), rate.endMillis()), rate.packets());
      assertThat(earlier).as("the earlier count of %s", rate).isIn(null, rate.packets());
    }
    return counts;
  }
}
