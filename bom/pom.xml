<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: consumers would import the versions that it manages for our own build. -->
  <groupId>org.isotensor</groupId>
  <artifactId>bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Isotensor BOM</name>
  <description>Aligns the Isotensor modules and JavaCPP.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <properties>
    <javacpp.version>1.5.11</javacpp.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>backend-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>backend-java</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>backend-nd4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>backend-tensorflow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>backend-djl</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>tck</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.isotensor</groupId>
        <artifactId>weights</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>${javacpp.version}</version>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>${javacpp.version}</version>
        <classifier>linux-x86_64</classifier>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>${javacpp.version}</version>
        <classifier>linux-arm64</classifier>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>${javacpp.version}</version>
        <classifier>macosx-x86_64</classifier>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>${javacpp.version}</version>
        <classifier>macosx-arm64</classifier>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>javacpp</artifactId>
        <version>${javacpp.version}</version>
        <classifier>windows-x86_64</classifier>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
