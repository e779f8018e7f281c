<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>nd4j-native-first-with-bom</artifactId>
  <description>The BOM is that remedy.</description>
  <properties>
    <expectation>runs nd4j tensorflow</expectation>
  </properties>
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>bom</artifactId>
        <version>${isotensor.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>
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
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-tensorflow</artifactId>
    </dependency>
  </dependencies>
</project>
