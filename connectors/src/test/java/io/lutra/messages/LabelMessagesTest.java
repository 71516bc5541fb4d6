package io.lutra.messages;

import static io.lutra.labels.Label.ANY;
import static io.lutra.labels.Label.ANY_SWITCH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.input.BadInputException;
import io.lutra.input.Yaml;
import io.lutra.labels.Label;
import io.lutra.labels.LabelSettings;
import io.lutra.packet.Prefix;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelMessagesTest {
  private static final long NOON = Instant.parse("2026-03-01T12:00:00Z").toEpochMilli();
  private static final Prefix CLIENT = Prefix.parse("192.0.2.7");
  private static final Prefix SERVER = Prefix.parse("198.51.100.1");
  private static final String EVE_FLOW =
      "'src_ip':'192.0.2.7','src_port':4711,'dest_ip':'198.51.100.1','dest_port':80,'proto':'TCP'";

  private static List<Label> parse(String json) {
    return LabelMessages.parse(
        json.replace('\'', '"').getBytes(UTF_8),
        Yaml.parse("signatures: {2000001: Worm}", LabelSettings.Suricata.class));
  }

  private static List<Label> alert(int signature, String category) {
    return parse(
        "{'timestamp':'2026-03-01T13:00:05.000123+0100','event_type':'alert',"
            + EVE_FLOW
            + ",'alert':{'signature_id':"
            + signature
            + ",'category':'"
            + category
            + "'},'flow':{'start':'2026-03-01T13:00:00.000000+0100'}}");
  }

  @Test
  void anAlertLabelsItsOwnDirectionFromTheStartOfItsFlow() {
    assertThat(alert(1, "Attempted Denial of Service"))
        .containsExactly(
            new Label(
                "dos",
                false,
                ANY_SWITCH,
                CLIENT,
                SERVER,
                6,
                4711,
                80,
                NOON - 1_000,
                NOON + 66_000));
  }

  @Test
  void aSignatureOutranksItsCategoryAndAnUnmappedAlertSaysNothing() {
    assertThat(alert(2_000_001, "Attempted Denial of Service"))
        .extracting(Label::className)
        .containsExactly("worm");
    assertThat(alert(1, "Not Suspicious Traffic")).isEmpty();
  }

  @Test
  void aFlowWithNoAlertIsWeaklyNormalInBothDirections() {
    String flow =
        "{'event_type':'flow',"
            + EVE_FLOW
            + ",'flow':{'start':'2026-03-01T12:00:00.000000+0000','end':'2026-03-01T12:00:09.000000+0000','alerted':%s}}";
    var label =
        new Label(
            "normal", true, ANY_SWITCH, CLIENT, SERVER, 6, 4711, 80, NOON - 1_000, NOON + 10_000);

    assertThat(parse(flow.formatted(false))).containsExactly(label, label.reversed());
    assertThat(parse(flow.formatted(true))).isEmpty();
    assertThat(parse("{'event_type':'stats','stats':{}}")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1772366400000",
        "'2026-03-01T12:00:00Z'",
        "'2026-03-01 13:00+01:00'",
        "'2026-03-01t07:00:00.000-0500'"
      })
  void ourOwnLabelTakesATimeAsPeopleSpellIt(String time) {
    assertThat(
            parse(
                "{'lutra':1,'class':' Benign','source':'192.0.2.0/24','protocol':'udp','from':"
                    + time
                    + ",'to':"
                    + time
                    + "}"))
        .containsExactly(
            new Label(
                "normal",
                false,
                ANY_SWITCH,
                Prefix.parse("192.0.2.0/24"),
                Prefix.ANY,
                17,
                ANY,
                ANY,
                NOON,
                NOON));
  }

  @Test
  void ourOwnLabelsSurviveBeingWritten() {
    List<Label> labels =
        List.of(
            new Label(
                "dos",
                false,
                "s1",
                Prefix.parse("2001:db8::1"),
                SERVER,
                6,
                0,
                65_535,
                NOON,
                NOON + 1),
            Label.ofSource("normal", "s2", Prefix.ANY, NOON, NOON));

    assertThat(parse(new String(LabelMessage.bytes(labels), UTF_8))).isEqualTo(labels);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'sorce':'192.0.2.7','switch':'s1','from':1772366400000,'to':1772366400000 | did you mean 'source'?",
        "'from':1772366400000,'to':1772366400000 | needs a switch, a source or a destination",
        "'source':'192.0.2.7','from':1772366400,'to':1772366400 | a number is in milliseconds",
        "'source':'192.0.2.7','from':'2026-03-01T12:00:00','to':1772366400000 | is not a time with a zone",
        "'source':'192.0.2.7','from':1772366400001,'to':1772366400000 | ends before it starts",
        "'source':'192.0.2.7','sourcePort':70000,'from':1772366400000,'to':1772366400000 | port 70000 is out of range",
      })
  void aBadLabelIsRefusedWithItsCause(String fields, String cause) {
    assertThatThrownBy(() -> parse("{'lutra':1,'class':'dos'," + fields + "}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
