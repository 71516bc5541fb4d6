package io.lutra.bench;

import java.nio.file.Path;

/** One path through Lutra, measured beside its baseline in the same run. */
@FunctionalInterface
public interface Benchmark {
  /**
   * @param data the folder of public data sets
   */
  Result run(Path data) throws Exception;

  /**
   * @param speedup how many times better Lutra is, whichever way the unit runs
   * @param note what a reader needs to judge the figures
   */
  record Result(
      String name, String unit, double lutra, double baseline, double speedup, String note) {
    public static Result ofRates(
        String name, String unit, double lutra, double baseline, String note) {
      return new Result(name, unit, lutra, baseline, lutra / baseline, note);
    }

    public static Result ofTimes(
        String name, String unit, double lutra, double baseline, String note) {
      return new Result(name, unit, lutra, baseline, baseline / lutra, note);
    }
  }
}
