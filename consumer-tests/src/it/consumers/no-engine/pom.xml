<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>no-engine</artifactId>
  <description>The error names the dependency to add.</description>
  <properties>
    <expectation>fails org.isotensor backend-java</expectation>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
  </dependencies>
</project>
