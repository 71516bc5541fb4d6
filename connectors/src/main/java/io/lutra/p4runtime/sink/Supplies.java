package io.lutra.p4runtime.sink;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.cache.CacheBuilder;
import io.lutra.fleet.CatalogueSource;
import io.lutra.fleet.SwitchSpec;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.wire.ProgramFiles;
import io.lutra.pipeline.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Reads catalogues and programs once for a whole fleet, on threads that may block. */
final class Supplies {
  private record Resident(long version, List<String> models) {}

  private final CatalogueSource catalogues;
  private final Executor files;
  private final Duration timeout;
  private final ConcurrentMap<Resident, CompletableFuture<Target.Models>> models =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(8)
          .<Resident, CompletableFuture<Target.Models>>build()
          .asMap();

  /** Kept briefly, since an operator may compile to the same files again. */
  private final ConcurrentMap<SwitchSpec.Program, CompletableFuture<Programs.Offer>> programs =
      CacheBuilder.newBuilder()
          .expireAfterWrite(Duration.ofSeconds(10))
          .<SwitchSpec.Program, CompletableFuture<Programs.Offer>>build()
          .asMap();

  Supplies(CatalogueSource catalogues, Executor files, Duration timeout) {
    this.timeout = timeout;
    this.catalogues = catalogues;
    this.files = files;
  }

  CompletableFuture<Target.Models> models(long version, Pipeline pipeline) {
    return once(
        models,
        new Resident(version, pipeline.residentModels()),
        () -> {
          try {
            return Target.Models.of(pipeline, catalogues.load(version));
          } catch (IOException e) {
            throw new SwitchFault(
                SwitchFault.Reason.CATALOGUE, "cannot load version " + version + ": " + e, e);
          }
        });
  }

  CompletableFuture<Optional<Programs.Offer>> program(SwitchSpec spec) {
    return spec.program()
        .map(program -> once(programs, program, () -> offer(program)).thenApply(Optional::of))
        .orElseGet(() -> completedFuture(Optional.empty()));
  }

  static Programs.Offer offer(SwitchSpec.Program program) {
    return new Programs.Offer(
        ProgramFiles.read(Path.of(program.p4info()), Path.of(program.deviceConfig())),
        program.replace());
  }

  /** A store that hangs must not keep a switch from being watched. */
  private <V> CompletableFuture<V> read(Supplier<V> reader) {
    return supplyAsync(reader, files)
        .orTimeout(timeout.toMillis(), MILLISECONDS)
        .exceptionallyCompose(
            thrown ->
                failedFuture(
                    thrown instanceof TimeoutException
                        ? new SwitchFault(
                            SwitchFault.Reason.CATALOGUE,
                            "the model store or the program's files gave no answer in time")
                        : thrown));
  }

  private <K, V> CompletableFuture<V> once(
      ConcurrentMap<K, CompletableFuture<V>> cache, K key, Supplier<V> reader) {
    return cache.compute(
        key,
        (same, known) -> known == null || known.isCompletedExceptionally() ? read(reader) : known);
  }
}
