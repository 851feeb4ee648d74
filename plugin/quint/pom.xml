<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quintmbt</groupId>
    <artifactId>quint-published</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>quint-frontend</artifactId>
  <name>Quint front end</name>
  <description>Runs Quint in a child process and links its IR into a model.</description>

  <dependencies>
    <dependency>
      <groupId>dev.quintmbt</groupId>
      <artifactId>quint-core</artifactId>
    </dependency>
    <dependency>
      <!-- Its native library is resolved for the host alone, when first needed. -->
      <groupId>com.caoccao.javet</groupId>
      <artifactId>javet</artifactId>
      <version>${javet.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>bundle-bridge</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>node</executable>
              <workingDirectory>..</workingDirectory>
              <arguments>
                <argument>scripts/bundleBridge.mjs</argument>
                <argument>${project.build.outputDirectory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
