<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>backend-java</artifactId>
  <name>Isotensor Java engine</name>
  <description>The engine that needs no native code.</description>

  <properties>
    <module.name>org.isotensor.backend.java</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
