package io.lutra.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lutra.fleet.SwitchCounters;
import io.lutra.input.BadInputException;
import io.lutra.rates.Origin;
import io.lutra.rates.Sample;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TelemetryTest {
  private static final long TIME = 1_800_000_000_000L;
  private static final String IN_PKTS = "/interfaces/interface/state/counters/in-pkts";
  private static final String FLOW =
      """
      {"type":"NETFLOW_V9","time_received_ns":1800000000000000000,"sequence_num":4,\
      "sampling_rate":100,"sampler_address":"192.0.2.1","time_flow_start_ns":1799999970000000000,\
      "time_flow_end_ns":1799999990000000000,"bytes":4500,"packets":3,"proto":"TCP"}""";

  private static List<Sample> parse(String message) {
    return Telemetry.parse(message.getBytes(UTF_8)).samples();
  }

  private static String event(Object time, String path, String value) {
    return """
        {"name":"sub1","timestamp":%s,"tags":{"interface_name":"Ethernet1",\
        "source":"leaf1:57400","subscription-name":"sub1"},"values":{"%s":%s}}"""
        .formatted(time, path, value);
  }

  private static Sample reading(String series, long counter) {
    return Sample.reading("leaf1:57400", Origin.GNMIC, series, TIME, counter);
  }

  @Test
  void readsItsOwnReport() {
    var counters = new SwitchCounters(List.of(new SwitchCounters.Cell(1, 0, 40)), 3, 2, 1);
    CounterReport report = CounterReport.of("s1", TIME, counters);

    assertThat(Telemetry.parse(report.bytes()).samples())
        .containsExactly(Sample.reading("s1", Origin.COUNTERS, "", TIME, 40));
    String text = new String(report.bytes(), UTF_8);
    for (String form : List.of(text, "\n " + text, "[" + text + "]")) {
      assertThat(Telemetry.parse(form.getBytes(UTF_8)).reports()).containsExactly(report);
    }
    assertThat(new String(CounterReport.of("s1", 5, 7).bytes(), UTF_8))
        .isEqualTo("{\"lutra\":1,\"switch\":\"s1\",\"timeMillis\":5,\"packets\":7}");
  }

  @ParameterizedTest
  @ValueSource(longs = {TIME / 1_000, TIME, TIME * 1_000, TIME * 1_000_000})
  void tellsATimesUnitByItsSize(long time) {
    assertThat(parse(event(time, IN_PKTS, "5"))).containsExactly(reading("Ethernet1", 5));
  }

  @ParameterizedTest
  @CsvSource({
    "'\"12\"', 12",
    "1.2e+07, 12000000",
    "18446744073709551615, -1",
    "'\"18446744073709551614\"', -2"
  })
  void readsUnsignedCountsHoweverSpelt(String count, long value) {
    assertThat(parse(event(TIME, IN_PKTS, count))).containsExactly(reading("Ethernet1", value));
  }

  @ParameterizedTest
  @CsvSource({
    "openconfig:/interfaces/interface/state/counters/in-unicast-pkts, Ethernet1#unicast",
    "/srl_nokia-interfaces:interface/statistics/in-broadcast-packets, Ethernet1#broadcast",
    "/interface/statistics/in-packets, Ethernet1",
    "in_pkts, Ethernet1"
  })
  void readsVendorsPathsInAnArray(String path, String series) {
    assertThat(parse("[" + event(TIME, path, "5") + "]")).containsExactly(reading(series, 5));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/interfaces/interface/state/counters/out-pkts",
        "/interface/statistics/in-error-packets",
        "/interfaces/interface/subinterfaces/subinterface/state/counters/in-pkts"
      })
  void skipsOtherCounters(String path) {
    assertThat(parse(event(TIME, path, "5"))).isEmpty();
  }

  @Test
  void skipsDeletes() {
    assertThat(parse("{\"timestamp\":1,\"tags\":{\"source\":\"a\"},\"deletes\":[\"/x\"]}"))
        .isEmpty();
  }

  @Test
  void scalesAFlowByItsSamplingRate() {
    var scaled = new Sample("192.0.2.1", Origin.GOFLOW2, "", TIME, false, 300, 20_000);
    assertThat(parse(FLOW + "\n")).containsExactly(scaled);
    assertThat(parse(FLOW.replace("1800000000000000000", "\"2027-01-15T08:00:00.000000001Z\"")))
        .containsExactly(scaled);
    assertThat(parse(FLOW.replace(":100,", ":0,")).get(0).packets()).isEqualTo(3);
    assertThat(parse(FLOW.replace("\"sampling_rate\":100,", "")).get(0).packets()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | is empty",
        "7 | is not a Lutra report",
        "{\"source\":\"a\",\"updates\":[]} | `event` format",
        "{\"lutra\":2} | version 2",
        "{\"lutra\":1,\"switch\":\"s\",\"timeMillis\":5} | packets: is required",
        "{\"lutra\":1,\"switch\":\"s\",\"timeMillis\":5,\"packets\":-1} | packets: expected a whole",
        "{\"lutra\":1,\"switch\":\"s\",\"timeMillis\":5,\"packets\":1e999} | packets: expected",
        "{\"sampler_address\":\"a\",\"packets\":1} | time_received_ns: is required"
      })
  void namesTheFault(String message, String cause) {
    assertThatThrownBy(() -> parse(message))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void refusesATombstone() {
    assertThatThrownBy(() -> Telemetry.parse(null)).isInstanceOf(BadInputException.class);
  }

  @Property(tries = 2_000, seed = "3")
  void damageGivesSamplesOrANamedFault(@ForAll long seed) {
    var random = new Random(seed);
    byte[] message =
        List.of(
                FLOW.getBytes(UTF_8),
                event(TIME, IN_PKTS, "5").getBytes(UTF_8),
                CounterReport.of("s1", TIME, 9).bytes())
            .get(random.nextInt(3));
    String likely = "0123456789e.-\"{}[],T";
    message[random.nextInt(message.length)] =
        (byte) (random.nextBoolean() ? random.nextInt() : likely.charAt(random.nextInt(20)));

    Throwable fault = catchThrowable(() -> Telemetry.parse(message));

    assertThat(fault == null || fault instanceof BadInputException).as("%s", fault).isTrue();
  }
}
