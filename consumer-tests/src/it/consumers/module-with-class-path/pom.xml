<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>module-with-class-path</artifactId>
  <description>A named module finds the engines whose jars need the class path.</description>
  <properties>
    <expectation>runs nd4j djl</expectation>
    <api>${settings.localRepository}/org/isotensor/backend-api/${isotensor.version}/backend-api-${isotensor.version}.jar</api>
    <launch>--module-path "target/classes${path.separator}${api}" -classpath %classpath --add-modules ALL-DEFAULT --module consumer/consumer.Consumer</launch>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-nd4j</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-djl</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
  </dependencies>
</project>
