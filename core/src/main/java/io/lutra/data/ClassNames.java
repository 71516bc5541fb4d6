package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import io.lutra.labels.Label;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Collects the classes that a file names. They are spelt as the job's labels are. */
final class ClassNames {
  private final Set<String> attacks = new TreeSet<>();

  /** Notes a label, and returns the name that its class goes by. */
  String add(String label) {
    require(!label.isEmpty(), "the label is empty");
    String name = Label.canonicalClass(label);
    if (!name.equals(Catalogue.NORMAL) && attacks.add(name)) {
      require(
          attacks.size() < Layout.MAX_CLASSES,
          "'%s' is one class too many; a switch tells %d apart, normal included",
          label,
          Layout.MAX_CLASSES);
    }
    return name;
  }

  Set<String> attacks() {
    return attacks;
  }

  /** Normal, then the attacks in alphabetical order. */
  List<String> names() {
    return Stream.concat(Stream.of(Catalogue.NORMAL), attacks.stream()).toList();
  }
}
