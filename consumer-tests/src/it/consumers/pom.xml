<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- Holds only plugins, so that each module resolves its dependencies as a user's project would. -->
  <groupId>consumer</groupId>
  <artifactId>consumers</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <modules>
    <module>no-engine</module>
    <module>java-alone</module>
    <module>nd4j-alone</module>
    <module>tensorflow-alone</module>
    <module>djl-alone</module>
    <module>nd4j-then-tensorflow</module>
    <module>tensorflow-then-nd4j</module>
    <module>nd4j-native-first</module>
    <module>nd4j-native-first-with-bom</module>
    <module>module-path</module>
    <module>module-with-class-path</module>
    <module>shaded</module>
    <module>on-spark</module>
  </modules>

  <properties>
    <isotensor.version>@project.version@</isotensor.version>
    <nd4j.version>@nd4j.version@</nd4j.version>
    <javacpp.classifier>@javacpp.classifier@</javacpp.classifier>
    <launch>-classpath %classpath consumer.Consumer</launch>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compileSourceRoots>
            <root>${project.build.sourceDirectory}</root>
            <root>${project.basedir}/../target/consumer</root>
          </compileSourceRoots>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
        </configuration>
        <executions>
          <execution>
            <id>fill-in-template</id>
            <inherited>false</inherited>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>template/FillIn.java "@readme@" target/consumer</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>each-module</id>
      <activation>
        <file>
          <missing>${basedir}/template</missing>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>run</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-XX:TieredStopAtLevel=1 ${launch} ${expectation}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
