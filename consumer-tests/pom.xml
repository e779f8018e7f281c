<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.isotensor</groupId>
    <artifactId>isotensor-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>consumer-tests</artifactId>
  <name>Isotensor consumer tests</name>
  <description>Builds users' projects against the installed jars, and runs the tool's archive.</description>

  <properties>
    <module.name>org.isotensor.consumers</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <readme>${project.basedir}/../README.md</readme>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>bom</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.isotensor</groupId>
      <artifactId>spark</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <version>${project.version}</version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <configuration>
          <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <cloneClean>true</cloneClean>
          <streamLogsOnFailures>true</streamLogsOnFailures>
          <mavenOpts>-XX:TieredStopAtLevel=1</mavenOpts>
          <goals>
            <goal>--fail-at-end</goal>
            <goal>verify</goal>
          </goals>
          <environmentVariables>
            <DJL_OFFLINE>true</DJL_OFFLINE>
            <OPT_OUT_TRACKING>true</OPT_OUT_TRACKING>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <id>consumers</id>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
            <configuration>
              <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
            </configuration>
          </execution>
          <execution>
            <id>column-major-backend</id>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <projectsDirectory>../examples</projectsDirectory>
              <pomIncludes>column-major-backend/pom.xml</pomIncludes>
              <cloneProjectsTo>${project.build.directory}/examples</cloneProjectsTo>
              <failIfNoProjects>true</failIfNoProjects>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
