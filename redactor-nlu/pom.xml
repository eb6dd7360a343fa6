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
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <!-- BERT's word pieces in plain Java: no native code to fetch, and no telemetry. -->
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-util-tokenization</artifactId>
      <version>4.3.2</version>
      <exclusions>
        <exclusion>
          <groupId>org.jline</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
