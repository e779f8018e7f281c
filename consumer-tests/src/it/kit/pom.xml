<?xml version="1.0" encoding="UTF-8"?>
<!-- Only marks the project: prebuild.groovy puts the POM of docs/tck.md in its place. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>my-engine</artifactId>
  <version>1.0-SNAPSHOT</version>
</project>
