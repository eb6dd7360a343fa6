<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.redactor</groupId>
    <artifactId>redactor</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>redactor-nlu</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.redactor</groupId>
      <artifactId>redactor-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
