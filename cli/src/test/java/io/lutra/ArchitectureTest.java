package io.lutra;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.lutra.testing.SharedData;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What each module must know nothing of. */
class ArchitectureTest {
  private static final String FLINK = "org.apache.flink..";
  private static final String KAFKA = "org.apache.kafka..";
  private static final String GRPC = "io.grpc..";

  /** Libraries need only be named, and reading them would take most of a minute. */
  @BeforeAll
  static void skipLibraries() {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
  }

  private static JavaClasses module(String name) {
    return new ClassFileImporter()
        .importPath(SharedData.PROJECT_ROOT.resolve(name).resolve("target/classes"));
  }

  private static void knowsNothingOf(String module, String... packages) {
    noClasses().should().dependOnClassesThat().resideInAnyPackage(packages).check(module(module));
  }

  @Test
  void coreKnowsNothingOfFlinkKafkaGrpcOrP4() {
    knowsNothingOf(
        "core", FLINK, KAFKA, GRPC, "com.google.protobuf..", "io.lutra.pipeline..", "org.pcap4j..");
  }

  @Test
  void p4KnowsNothingOfFlinkOrKafka() {
    knowsNothingOf("p4", FLINK, KAFKA, GRPC);
  }

  @Test
  void connectorsKnowNothingOfTraining() {
    knowsNothingOf("connectors", "io.lutra.training..", "org.deeplearning4j..", "org.nd4j..");
  }

  @Test
  void theJobKnowsNothingOfTheEmbeddedBroker() {
    knowsNothingOf(
        "jobs",
        "kafka..",
        "org.apache.kafka.server..",
        "io.lutra.local..",
        "io.lutra.p4runtime.server..");
  }

  @Test
  void onlyTrainingTouchesTheNativeLibrariesAndNothingUsesJavaDeserialization() {
    JavaClasses core = module("core");
    noClasses()
        .that()
        .resideOutsideOfPackage("io.lutra.training..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.nd4j..", "org.deeplearning4j..")
        .check(core);
    for (JavaClasses classes : List.of(core, module("connectors"), module("jobs"))) {
      noClasses()
          .should()
          .dependOnClassesThat()
          .haveFullyQualifiedName("java.io.ObjectInputStream")
          .check(classes);
    }
  }
}
