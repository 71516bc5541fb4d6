package io.lutra.job.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.config.JobConfig;
import io.lutra.input.Yaml;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  @Test
  void aFloodOfUnknownNamesIsBoundedAndCountedAndShutsOutNoListedSwitch() {
    var config =
        Yaml.parse(
            """
            kafka: {bootstrapServers: 'localhost:1'}
            models: {store: /store}
            input: {maxUnlistedSwitches: 10}
            switches: [{name: s1, address: 'localhost:2', aliases: [192.0.2.1]}]
            """,
            JobConfig.class);
    var admission = new Admission(config, 0);

    assertThat(IntStream.range(0, 1_000).filter(i -> admission.admits("junk" + i))).hasSize(10);
    assertThat(admission.refused()).isEqualTo(990);
    assertThat(admission.admits("s1")).isTrue();
    assertThat(admission.admits("192.0.2.1:57400")).isTrue();
    assertThat(admission.forgetSilent(3_600_000)).hasSize(10);
    assertThat(admission.admits("added-later")).isTrue();
  }
}
