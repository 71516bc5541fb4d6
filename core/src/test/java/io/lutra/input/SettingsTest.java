package io.lutra.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.packet.Prefix;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void aKeyLeftOutOrLeftEmptyTakesItsDefault() {
    Policy policy =
        Yaml.parse("actions: {DoS: Drop}\nmirror:\n  attackOneIn: 1\nallow:", Policy.class);

    assertThat(policy.actions()).containsEntry("dos", Policy.Action.DROP);
    assertThat(policy.mirror()).isEqualTo(new Policy.Mirror(16, 1, 20_000));
    assertThat(policy.allow()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "mirror: {normalOnein: 2} | mirror.normalOnein: unknown key; did you mean 'normalOneIn'?",
        "mirror: {normalOneIn: many} | mirror.normalOneIn: expected a whole number, not 'many'",
        "mirror: {normalOneIn: 2.5} | mirror.normalOneIn: expected a whole number",
        "mirror: {normalOneIn: 3} | mirror: a sampling rate must be a power of two",
        "mirror: 3 | mirror: expected keys and values",
        "mirror: normalOneIn:\u00A02 | mirror: expected keys and values; put a plain space after each",
        "actions: {dos: block} | actions.dos: expected one of [forward, mark, drop], not 'block'",
        "actions: {normal: drop} | normal traffic is always forwarded",
        "allow: [10.0.0.0/33] | allow[0]: '10.0.0.0/33' needs a prefix length from 0 to 32",
        "allow: [example.org] | allow[0]: 'example.org' is not an IP address",
        "{allow: [], allow: []} | line 1: Duplicate field 'allow'",
      })
  void aFaultNamesItsPlaceAndCause(String yaml, String message) {
    assertThatThrownBy(() -> Yaml.parse(yaml, Policy.class))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "[NaN] | Non-standard token 'NaN'",
        "// rates | Unexpected character ('/' (code 47)): maybe a (non-standard) comment?"
      })
  void aFaultGivesNoAdviceMeantForProgrammers(String json, String message) {
    assertThatThrownBy(() -> Json.read(json.getBytes(UTF_8), double[].class))
        .hasMessageEndingWith(message);
  }

  @Test
  void aRequiredKeyIsNamed() {
    assertThatThrownBy(() -> Yaml.parse("name: s1", SwitchSpec.class))
        .hasMessage("address: is required");
  }

  @Property(seed = "1")
  void aDurationSurvivesBeingWritten(@ForAll @IntRange(max = 999_999_999) int millis) {
    assertThat(Durations.parse(Durations.format(Duration.ofMillis(millis)))).hasMillis(millis);
  }

  @Test
  void aDurationNeedsItsUnit() {
    assertThat(Durations.parse(" 1.5 Min")).hasSeconds(90);
    assertThatThrownBy(() -> Durations.parse("30")).hasMessageContaining("such as 500ms, 30s");
  }

  @Property(seed = "2")
  void aPrefixSurvivesBeingWrittenAndHoldsItsOwnAddress(
      @ForAll long high, @ForAll long low, @ForAll @IntRange(max = 128) int length) {
    var prefix = new Prefix(high, low, length);

    assertThat(Prefix.parse(prefix.toString())).isEqualTo(prefix);
    assertThat(prefix.contains(high, low)).isTrue();
  }
}
