package io.lutra.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.testing.SharedData;
import org.junit.jupiter.api.Test;

class FeaturesCommandTest {
  @Test
  void printsTheColumnsThatScriptsDependOn() {
    Cli result = Cli.run("features", SharedData.path("captures/Vxlan1.pcap"));

    assertThat(result.out().lines()).hasSize(2);
    assertThat(result.out())
        .startsWith(
            "frame,ether_type,ip_length,protocol,ttl,src_port,dst_port,tcp_flags,tcp_window,")
        .contains("\n1,2048,134,17,64,45149,4789,0,0,1,1,1,");
  }

  @Test
  void aBadFileIsBadUsageWithNoStackTraceAndNoOutput() {
    Cli result = Cli.run("features", SharedData.PROJECT_ROOT.resolve("pom.xml"));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err().strip()).endsWith("pom.xml: not a pcap or pcapng file").hasLineCount(1);
  }
}
