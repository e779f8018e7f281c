<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>djl-alone</artifactId>
  <description>One dependency, and no setting.</description>
  <properties>
    <expectation>runs djl</expectation>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-djl</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
  </dependencies>
</project>
