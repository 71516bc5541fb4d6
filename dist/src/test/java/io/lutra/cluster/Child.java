package io.lutra.cluster;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process that a test started, with its output in files. It never outlives the test's JVM. */
final class Child implements AutoCloseable {
  /** Output stays in the build folder, to be read after a failure. */
  private static final Path LOGS = Path.of("target/process-logs").toAbsolutePath();

  record Result(int status, String out, String err) {
    /** Standard output, having checked the status. */
    String succeeded() {
      String end = err.substring(Math.max(0, err.length() - 3_000));
      assertThat(status).as("exit status after:%n%s%n%s", out, end).isZero();
      return out;
    }
  }

  private final Process process;
  private final Path out;
  private final Path err;

  Child(String name, Path folder, Map<String, String> environment, List<?> command)
      throws IOException {
    out = Files.createTempFile(Files.createDirectories(LOGS), name + "-", ".out");
    err = Path.of(out.toString().replaceFirst("out$", "err"));
    var builder = new ProcessBuilder(command.stream().map(Object::toString).toList());
    builder.environment().putAll(environment);
    process =
        builder
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  static Child start(Path folder, Object... command) throws IOException {
    String name = Path.of(command[0].toString()).getFileName().toString();
    return new Child(name, folder, Map.of(), Stream.of(command).toList());
  }

  static Result run(Path folder, Object... command) throws Exception {
    return start(folder, command).result();
  }

  static Path jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name);
  }

  Result result() throws Exception {
    try {
      assertThat(process.waitFor(15, MINUTES)).as("it ended; see " + err).isTrue();
      return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      close();
    }
  }

  long pid() {
    return process.pid();
  }

  String log() throws IOException {
    return Files.readString(out) + Files.readString(err);
  }

  /** Kills it with no warning. */
  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
