package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Collects the classes that a file names. Spellings that differ only in case are one class. */
final class ClassNames {
  private static final Set<String> BENIGN = Set.of(Catalogue.NORMAL, "benign");

  private final Map<String, String> attacks = new TreeMap<>();

  static boolean isBenign(String label) {
    return BENIGN.contains(CsvReader.key(label));
  }

  /** Notes a label, and returns the name that its class goes by. */
  String add(String label) {
    require(!label.isEmpty(), "the label is empty");
    if (isBenign(label)) {
      return Catalogue.NORMAL;
    }
    String name = attacks.computeIfAbsent(CsvReader.key(label), key -> label);
    require(
        attacks.size() < Layout.MAX_CLASSES,
        "'%s' is one class too many; a switch tells %d apart, normal included",
        label,
        Layout.MAX_CLASSES);
    return name;
  }

  /** Normal, then the attacks in alphabetical order. */
  List<String> names() {
    return Stream.concat(Stream.of(Catalogue.NORMAL), attacks.values().stream()).toList();
  }
}
