<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quintmbt</groupId>
    <artifactId>quint-published</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>quint-smt</artifactId>
  <name>Quint symbolic execution</name>
  <description>Encodes a model for an SMT solver: bounded checks, induction and test generation.</description>

  <dependencies>
    <dependency>
      <groupId>dev.quintmbt</groupId>
      <artifactId>quint-core</artifactId>
    </dependency>
    <dependency>
      <!-- Only the solver's own process loads it. It is resolved when a spec first needs it. -->
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${test.jvmOptions}</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
