<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.redactor</groupId>
    <artifactId>redactor</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>redactor-it</artifactId>
  <!-- Tests only: nothing to package. -->

  <dependencies>
    <dependency>
      <groupId>dev.redactor</groupId>
      <artifactId>redactor-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.35.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
