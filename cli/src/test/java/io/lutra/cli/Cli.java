package io.lutra.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The result of running a {@code lutra} command inside the test's JVM. */
public record Cli(int status, String out, String err) {
  public static Cli run(Object... arguments) {
    String[] words = Arrays.stream(arguments).map(Object::toString).toArray(String[]::new);
    var out = new StringWriter();
    var err = new StringWriter();
    int status =
        Lutra.commandLine(words)
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(words);
    return new Cli(status, out.toString(), err.toString());
  }
}
