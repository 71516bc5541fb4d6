<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>${archive.name}</baseDirectory>

  <files>
    <file>
      <source>../lutra</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../jobs/target/lutra-job.jar</source>
      <outputDirectory>flink</outputDirectory>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>*.md</include>
        <include>LICENSE*</include>
        <include>config/**</include>
        <include>docs/**</include>
        <include>k8s/**</include>
        <include>p4/programs/**</include>
      </includes>
    </fileSet>
  </fileSets>

  <!-- The command's class path is both folders. A Flink cluster takes only the first. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>flink/lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <includes>
        <include>org.deeplearning4j:*</include>
        <include>org.nd4j:*</include>
        <include>org.bytedeco:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>org.deeplearning4j:*</exclude>
        <exclude>org.nd4j:*</exclude>
        <exclude>org.bytedeco:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
