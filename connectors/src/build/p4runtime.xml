<?xml version="1.0" encoding="UTF-8"?>
<!--
  The generated sources are many times the size of this module. They are compiled here, once, so
  that a change to Lutra's own code does not compile them again.
-->
<project default="generate">
  <property name="sources" location="${project.build.directory}/generated-sources/p4runtime"/>
  <property name="descriptors" location="${generators}/p4runtime.binpb"/>
  <uptodate property="fresh" targetfile="${project.build.outputDirectory}/p4/v1/P4RuntimeGrpc.class">
    <srcfiles dir="${basedir}" includes="src/build/*"/>
    <srcfiles dir="${generators}" includes="*.exe *.jar"/>
  </uptodate>

  <target name="generate" unless="fresh">
    <delete dir="${sources}"/>
    <mkdir dir="${sources}"/>
    <mkdir dir="${project.build.outputDirectory}"/>
    <java sourcefile="src/build/P4RuntimeDescriptors.java" fork="true" failonerror="true">
      <classpath>
        <pathelement location="${generators}/onos.jar"/>
        <path refid="maven.compile.classpath"/>
      </classpath>
      <arg file="${descriptors}"/>
    </java>
    <chmod dir="${generators}" includes="*.exe" perm="u+x"/>
    <exec executable="${generators}/protoc.exe" failonerror="true">
      <arg value="--descriptor_set_in=${descriptors}"/>
      <arg value="--plugin=protoc-gen-grpc=${generators}/grpc.exe"/>
      <arg value="--java_out=${sources}"/>
      <arg value="--grpc_out=${sources}"/>
      <arg line="p4/v1/p4runtime.proto p4/v1/p4data.proto"/>
      <arg line="p4/config/v1/p4info.proto p4/config/v1/p4types.proto"/>
    </exec>
    <javac srcdir="${sources}" destdir="${project.build.outputDirectory}"
           classpathref="maven.compile.classpath" release="${maven.compiler.release}"
           encoding="UTF-8" debug="true" includeantruntime="false">
      <compilerarg value="-proc:none"/>
    </javac>
  </target>
</project>
