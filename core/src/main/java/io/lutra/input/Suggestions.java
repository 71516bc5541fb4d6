package io.lutra.input;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Helps with a mistyped name. */
public final class Suggestions {
  private static final int MAX_LISTED = 24;

  private Suggestions() {}

  /** The nearest known name as a question, or all of them when none is near. */
  public static String forName(String typed, Collection<String> known) {
    return known.stream()
        .filter(name -> Math.abs(name.length() - typed.length()) <= name.length())
        .min(Comparator.comparingInt(name -> editDistance(typed, name)))
        .filter(name -> editDistance(typed, name) <= Math.max(2, name.length() / 3))
        .map(name -> "did you mean '" + name + "'?")
        .orElseGet(() -> "expected one of " + listed(known));
  }

  private static String listed(Collection<String> names) {
    return names.stream().sorted().limit(MAX_LISTED).toList()
        + (names.size() > MAX_LISTED ? " and more" : "");
  }

  private static int editDistance(String typed, String known) {
    String from = typed.toLowerCase(Locale.ROOT);
    String to = known.toLowerCase(Locale.ROOT);
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
