<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <!-- It is unpacked over the server's archive, which has the launcher, the models and the other libraries. -->
  <id>release</id>
  <baseDirectory>redactor-${project.version}</baseDirectory>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>target/redactor-train.jar</source>
    </file>
    <file>
      <source>LICENSE</source>
      <destName>LICENSE-train</destName>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>com.github.haifengl:*</include>
        <include>org.slf4j:slf4j-nop</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
