<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumers</artifactId>
    <version>1</version>
  </parent>
  <artifactId>module-path</artifactId>
  <description>Engines are found as services of named modules.</description>
  <properties>
    <expectation>runs java tensorflow</expectation>
    <native.access/>
    <launch>${native.access} --module-path %classpath --module consumer/consumer.Consumer</launch>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-java</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-tensorflow</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>weights</artifactId>
      <version>${isotensor.version}</version>
    </dependency>
  </dependencies>
  <profiles>
    <profile>
      <id>jdk24</id>
      <activation>
        <jdk>[24,)</jdk>
      </activation>
      <properties>
        <native.access>--illegal-native-access=deny --enable-native-access=com.sun.jna,org.bytedeco.javacpp,tensorflow.nativelib</native.access>
      </properties>
    </profile>
  </profiles>
</project>
