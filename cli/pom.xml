<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cli</artifactId>
  <name>Isotensor command line</name>
  <description>The isotensor tool, and the tests that need several engines.</description>

  <properties>
    <module.name>org.isotensor.cli</module.name>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-nd4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-tensorflow</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-djl</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>tck</artifactId>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>weights</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>copy-lib</id>
            <phase>package</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
