<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>nd4j-then-tensorflow</artifactId>
  <description>Both engines work, although each brings another JavaCPP.</description>
  <properties>
    <expectation>runs nd4j tensorflow</expectation>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-nd4j</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-tensorflow</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
  </dependencies>
</project>
