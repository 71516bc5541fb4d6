<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.lutra</groupId>
    <artifactId>lutra</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lutra-jobs</artifactId>
  <description>The Flink graph and its operators: the jar that is submitted.</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-cbor</artifactId>
    </dependency>
    <dependency>
      <groupId>io.lutra</groupId>
      <artifactId>lutra-connectors</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-connector-base</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-test-utils</artifactId>
      <version>${flink.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.lutra</groupId>
      <artifactId>lutra-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>job-jar</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${jobJar.skip}</skip>
              <outputFile>${project.build.directory}/lutra-job.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <!-- A JVM loads a native library once, so these go in Flink's lib/. See dist/. -->
                  <exclude>org.deeplearning4j:*</exclude>
                  <exclude>org.nd4j:*</exclude>
                  <exclude>org.bytedeco:*</exclude>
                  <!-- What only they use. -->
                  <exclude>com.github.oshi:*</exclude>
                  <exclude>com.google.flatbuffers:*</exclude>
                  <exclude>com.jakewharton.byteunits:*</exclude>
                  <exclude>commons-*:*</exclude>
                  <exclude>it.unimi.dsi:*</exclude>
                  <exclude>net.ericaro:*</exclude>
                  <exclude>net.java.dev.jna:*</exclude>
                  <exclude>org.apache.commons:*</exclude>
                  <exclude>org.threeten:*</exclude>
                  <!-- Flink always uses its own. -->
                  <exclude>org.slf4j:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <!-- gRPC finds its name resolvers and balancers in service files of several jars. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer">
                  <addHeader>false</addHeader>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.lutra.job.LutraJob</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
