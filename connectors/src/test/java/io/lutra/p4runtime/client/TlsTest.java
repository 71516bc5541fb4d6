package io.lutra.p4runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.input.BadInputException;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.Certificates;
import io.lutra.p4runtime.Specs;
import io.lutra.p4runtime.server.ServerTls;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.sink.TestJob;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
  @TempDir private static Path folder;
  private static Certificates server;
  private static Certificates client;

  @AutoClose private final TestJob job = new TestJob(Layouts.DEFAULT);

  @BeforeAll
  static void makeCertificates() throws Exception {
    server = Certificates.create(folder, "server");
    client = Certificates.create(folder, "client");
  }

  @Test
  void installsOverTls() {
    try (var device = start(Optional.empty())) {
      job.install(
          tls(device, trusting(server, "localhost")), 1, RandomModels.constant(Layouts.DEFAULT, 1));

      assertThat(device.version()).isEqualTo(1);
    }
  }

  @Test
  void refusesAServerOfAnotherAuthorityOrName() {
    try (var device = start(Optional.empty())) {
      assertThat(failure("a", tls(device, trusting(client, "localhost"))))
          .containsIgnoringCase("certif");
      assertThat(failure("b", tls(device, trusting(server, "other.invalid"))))
          .contains("other.invalid");
      assertThat(failure("c", device.spec("s1"))).contains("UNAVAILABLE");
    }
  }

  @Test
  void mutualTlsAdmitsOnlyTheRightCertificate() {
    try (var device = start(Optional.of(client.certificate()))) {
      failure("none", tls(device, trusting(server, "localhost")));
      failure("wrong", tls(device, showing(server)));
      job.install(tls(device, showing(client)), 1, RandomModels.constant(Layouts.DEFAULT, 1));

      assertThat(device.version()).isEqualTo(1);
    }
  }

  /** Only the settings are checked here: nothing connects to these addresses. */
  @ParameterizedTest
  @ValueSource(strings = {"192.0.2.1:9559", "[2001:db8::1]:9559", "127.0.0.1.invalid:9559"})
  void plaintextBeyondLoopbackMustBeAskedFor(String address) {
    SwitchSpec spec = SwitchSpec.of("s1", address, 1);

    assertThatThrownBy(() -> Channels.credentials(spec))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("allowPlaintext");
    assertThat(Channels.credentials(Specs.with(spec, "allowPlaintext", true))).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost", "127.8.0.1", "::1"})
  void loopbackNeedsNoTls(String host) {
    assertThat(Channels.isLoopback(host)).isTrue();
  }

  @Test
  void aBadFileIsNamed() throws Exception {
    Path pkcs1 = Files.writeString(folder.resolve("rsa.key"), "-----BEGIN RSA PRIVATE KEY-----");
    Path torn = Files.writeString(folder.resolve("torn.pem"), "-----BEGIN CERTIFICATE-----\nMIIB");
    try (var device = start(Optional.empty())) {
      assertThat(refusal("a", device, Map.of("ca", folder + "/absent.pem")))
          .endsWith("absent.pem: no such file");
      assertThat(refusal("b", device, Map.of("ca", server.key())))
          .endsWith("server.key: not a PEM certificate");
      assertThat(
              refusal("c", device, Map.of("certificate", client.certificate(), "key", "" + pkcs1)))
          .contains("rsa.key", "PKCS #8");
      assertThat(refusal("d", device, Map.of("ca", "" + torn))).contains("torn.pem");
    }
  }

  private String refusal(String name, SoftwareSwitch device, Map<String, String> settings) {
    SwitchSpec spec = Specs.with(tls(device, settings), "name", name);
    return job.expect(new SwitchGoal.Observe(spec), State.FAILED).detail();
  }

  private String failure(String name, SwitchSpec spec) {
    var goal = new SwitchGoal.Observe(Specs.with(spec, "name", name));
    String detail = job.expect(goal, State.UNREACHABLE).detail();
    job.keeper.want(new SwitchGoal.Release(goal.spec()));
    System.out.println(name + ": " + detail);
    return detail;
  }

  private static SoftwareSwitch start(Optional<String> clientCa) {
    return SoftwareSwitch.builder(Pipeline.of(Layouts.DEFAULT))
        .tls(new ServerTls(server.certificate(), server.key(), clientCa))
        .start();
  }

  private static SwitchSpec tls(SoftwareSwitch device, Map<String, String> settings) {
    return Specs.with(device.spec("s1"), "tls", settings);
  }

  private static Map<String, String> trusting(Certificates authority, String name) {
    return Map.of("ca", authority.certificate(), "serverName", name);
  }

  private static Map<String, String> showing(Certificates own) {
    return Map.of(
        "ca", server.certificate(),
        "serverName", "localhost",
        "certificate", own.certificate(),
        "key", own.key());
  }
}
