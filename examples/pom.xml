<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>examples</artifactId>
  <packaging>pom</packaging>
  <name>Isotensor examples</name>
  <description>Programs that use only the public API.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <modules>
    <module>framework</module>
  </modules>

  <profiles>
    <!-- These copy the jars of Spark and of every engine, and their tests start several JVMs. -->
    <profile>
      <id>integration</id>
      <modules>
        <module>spark-home</module>
        <module>spark</module>
      </modules>
    </profile>
  </profiles>
</project>
