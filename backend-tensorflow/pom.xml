<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>backend-tensorflow</artifactId>
  <name>Isotensor TensorFlow engine</name>
  <description>Runs Isotensor on TensorFlow.</description>

  <properties>
    <module.name>org.isotensor.backend.tensorflow</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-api</artifactId>
    </dependency>
    <!-- ND4J and TensorFlow load together only on this JavaCPP. Managed versions do not reach
         consumers, so both jars are direct dependencies. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <classifier>${javacpp.classifier}</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.tensorflow</groupId>
      <artifactId>tensorflow-core-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tensorflow</groupId>
      <artifactId>tensorflow-core-native</artifactId>
      <version>${tensorflow.version}</version>
      <classifier>${tensorflow.classifier}</classifier>
      <scope>runtime</scope>
    </dependency>
    <!-- TensorFlow's own choice, 3.21, lacks later security fixes. -->
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
    </dependency>
    <!-- Calls what TensorFlow's C API lacks: a thread pool for each backend, and madvise. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.17.0</version>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>backend-java</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- With oneDNN, which is on by default on some processors, TensorFlow runs other kernels. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <environmentVariables>
                <TF_ENABLE_ONEDNN_OPTS>0</TF_ENABLE_ONEDNN_OPTS>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>integration</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>onednn</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <includes>
                    <include>**/TensorFlowVerificationTest.java</include>
                    <include>**/KernelsTest.java</include>
                    <include>**/RoutesTest.java</include>
                  </includes>
                  <reportNameSuffix>onednn</reportNameSuffix>
                  <environmentVariables>
                    <TF_ENABLE_ONEDNN_OPTS>1</TF_ENABLE_ONEDNN_OPTS>
                  </environmentVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
