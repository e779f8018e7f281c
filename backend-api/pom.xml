<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>backend-api</artifactId>
  <name>Isotensor API</name>
  <description>One tensor API with the same answers on every engine, and the SPI behind it.</description>

  <properties>
    <module.name>org.isotensor</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-rng-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-distribution</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-statistics-inference</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!--
        Only classes named Vector* may use jdk.incubator.vector. javac 17 always warns about an
        incubating module, so the compilation that needs it cannot treat warnings as errors. It
        lints those classes alone, and strict-compile holds the rest to the usual standard.
      -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- The release option hides the superclasses of the Vector API. -->
              <release combine.self="override"/>
              <source>${java.version.minimum}</source>
              <target>${java.version.minimum}</target>
              <failOnWarning>false</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>--add-reads=org.isotensor=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>thorough</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>--add-modules=jdk.incubator.vector</arg>
                    <arg>--add-reads=org.isotensor=jdk.incubator.vector</arg>
                    <arg>${javac.lint}</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -XepExcludedPaths:.*/(?!Vector)[^/]* ${nullaway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>strict-compile</id>
                <phase>process-classes</phase>
                <goals>
                  <!-- Unlike compile, this goal leaves the module's artifact alone. -->
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>${project.build.sourceDirectory}</compileSourceRoots>
                  <outputDirectory>${project.build.directory}/strict-classes</outputDirectory>
                  <testExcludes>
                    <exclude>module-info.java</exclude>
                    <exclude>**/Vector*.java</exclude>
                  </testExcludes>
                  <compilerArgs combine.children="append">
                    <arg>-sourcepath</arg>
                    <arg>${project.build.directory}/strict-classes</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
