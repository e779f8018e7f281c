<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>examples-framework</artifactId>
  <name>Isotensor example framework</name>
  <description>A small neural network framework on the public API.</description>

  <properties>
    <module.name>org.isotensor.examples.framework</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>weights</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-java</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
