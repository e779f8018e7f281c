<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spark</artifactId>
  <name>Isotensor on Spark</name>
  <description>Runs the replicas of a training step on Apache Spark.</description>

  <properties>
    <module.name>org.isotensor.spark</module.name>
    <spark.home>${project.build.directory}/spark-home</spark.home>
    <!-- The tests are too short to gain from the second JIT. -->
    <test.options>-XX:TieredStopAtLevel=1</test.options>
    <!-- Spark's own launcher opens these. -->
    <argLine>
      --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
      --add-opens=java.base/java.nio=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED
      --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
      ${test.options}
    </argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-java</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-djl</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>weights</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The comparison of APIs looks for the jar here. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${project.build.directory}/lib</outputDirectory>
        </configuration>
      </plugin>
      <!-- Spark's jars have no legal module names, so Javadoc takes them on the class path. -->
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <legacyMode>true</legacyMode>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_HOME>${spark.home}</SPARK_HOME>
            <SPARK_SCALA_VERSION>2.13</SPARK_SCALA_VERSION>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>127.0.0.1</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>huge-model</id>
      <properties>
        <test.options>-Xmx7g -DhugeModel=true</test.options>
      </properties>
    </profile>
  </profiles>
</project>
