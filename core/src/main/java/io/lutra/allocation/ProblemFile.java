package io.lutra.allocation;

import static io.lutra.input.BadInputException.require;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.lutra.allocation.Problem.Option;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.input.Suggestions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JSON that {@code lutra plan} reads. Its decimals are taken exactly as typed. */
public final class ProblemFile {
  private record Content(
      @JsonProperty(required = true) BigDecimal minAccuracy,
      @Nullable BigDecimal minShare,
      @JsonProperty(required = true) List<ModelEntry> models,
      @JsonProperty(required = true) List<SwitchEntry> switches) {}

  private record ModelEntry(
      @JsonProperty(required = true) String name,
      @JsonProperty(required = true) BigDecimal accuracy,
      @JsonProperty(required = true) BigDecimal secondsPerPacket) {}

  private record SwitchEntry(
      @JsonProperty(required = true) String name,
      @JsonProperty(required = true) BigDecimal packetsPerSecond,
      @JsonProperty(required = true) BigDecimal timeBudget,
      @Nullable List<String> models,
      @Nullable Map<String, BigDecimal> costs) {}

  private ProblemFile() {}

  public static Problem read(Path file) {
    Content content = Json.read(file, Content.class);
    return within(() -> file, () -> problem(content));
  }

  private static Problem problem(Content content) {
    Map<String, Option> models = new LinkedHashMap<>();
    for (ModelEntry entry : given("models", content.models())) {
      int index = models.size();
      Option option = within(() -> "models[" + index + "]", () -> option(given("it", entry)));
      require(models.put(option.name(), option) == null, "two models are named '%s'", entry.name());
    }
    require(!models.isEmpty(), "models: is empty");
    List<Option> all = List.copyOf(models.values());
    List<Problem.Switch> switches = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (SwitchEntry entry : given("switches", content.switches())) {
      switches.add(
          within(
              () -> "switches[" + switches.size() + "]",
              () -> node(given("it", entry), models, all)));
      require(names.add(entry.name()), "two switches are named '%s'", entry.name());
    }
    return new Problem(
        given("minAccuracy", content.minAccuracy()),
        requireNonNullElse(content.minShare(), BigDecimal.ZERO),
        switches);
  }

  private static Option option(ModelEntry entry) {
    return new Option(
        name(entry.name()),
        given("accuracy", entry.accuracy()),
        given("secondsPerPacket", entry.secondsPerPacket()));
  }

  private static Problem.Switch node(
      SwitchEntry entry, Map<String, Option> models, List<Option> all) {
    BigDecimal rate = given("packetsPerSecond", entry.packetsPerSecond());
    require(
        rate.signum() >= 0 && rate.compareTo(BigDecimal.valueOf(Problem.MAX_PACKETS)) <= 0,
        "packetsPerSecond must be from 0 to %,d, not %s",
        Problem.MAX_PACKETS,
        rate);
    return new Problem.Switch(
        name(entry.name()),
        // Only whole packets are inspected.
        rate.compareTo(BigDecimal.ONE) < 0 ? 0 : rate.longValue(),
        given("timeBudget", entry.timeBudget()),
        entry.models() == null && entry.costs() == null ? all : resident(entry, models));
  }

  private static List<Option> resident(SwitchEntry entry, Map<String, Option> models) {
    Map<String, BigDecimal> costs = requireNonNullElse(entry.costs(), Map.of());
    costs.keySet().forEach(name -> model("costs", name, models));
    List<Option> options = new ArrayList<>();
    for (String name : requireNonNullElse(entry.models(), models.keySet())) {
      Option model = model("models", given("a model's name", name), models);
      BigDecimal cost = requireNonNullElse(costs.get(name), model.secondsPerPacket());
      var option = within(() -> "costs." + name, () -> new Option(name, model.accuracy(), cost));
      require(!options.contains(option), "models: '%s' is listed twice", name);
      options.add(option);
    }
    return options;
  }

  private static Option model(String key, String name, Map<String, Option> models) {
    Option model = models.get(name);
    if (model == null) {
      throw new BadInputException(
          key
              + ": no model is named '"
              + name
              + "'; "
              + Suggestions.forName(name, models.keySet()));
    }
    return model;
  }

  private static String name(@Nullable String typed) {
    String name = given("name", typed);
    require(!name.isBlank(), "name is empty");
    return name;
  }

  private static <T> T given(String name, @Nullable T value) {
    if (value == null) {
      throw new BadInputException(name + " has no value");
    }
    return value;
  }

  private static <T> T within(Supplier<Object> place, Supplier<T> read) {
    try {
      return read.get();
    } catch (BadInputException e) {
      throw e.in(place.get());
    }
  }
}
