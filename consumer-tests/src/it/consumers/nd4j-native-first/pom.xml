<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>nd4j-native-first</artifactId>
  <description>Maven picks the old JavaCPP of ND4J, and the error names the remedy.</description>
  <properties>
    <expectation>fails 1.5.7 1.5.11 bom</expectation>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-native</artifactId>
      <version>${nd4j.version}</version>
    </dependency>
    <dependency>
      <groupId>org.nd4j</groupId>
      <artifactId>nd4j-native</artifactId>
      <version>${nd4j.version}</version>
      <classifier>${javacpp.classifier}</classifier>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-nd4j</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
  </dependencies>
</project>
