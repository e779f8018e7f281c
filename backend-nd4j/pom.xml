<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>backend-nd4j</artifactId>
  <name>Isotensor ND4J engine</name>
  <description>Runs Isotensor on ND4J.</description>

  <properties>
    <module.name>org.isotensor.backend.nd4j</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
    </dependency>
    <!-- ND4J and TensorFlow load together only on this JavaCPP. Managed versions do not reach
         consumers, so both jars are direct dependencies. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <classifier>${javacpp.classifier}</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-native</artifactId>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-native</artifactId>
      <version>${nd4j.version}</version>
      <classifier>${javacpp.classifier}</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>tck</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-java</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
