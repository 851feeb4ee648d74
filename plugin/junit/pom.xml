<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quintmbt</groupId>
    <artifactId>quint-published</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>quint-junit</artifactId>
  <name>Quint JUnit runtime</name>
  <description>What generated tests call to replay a trace against an adapter.</description>

  <dependencies>
    <dependency>
      <groupId>dev.quintmbt</groupId>
      <artifactId>quint-core</artifactId>
    </dependency>
    <dependency>
      <!-- Brings junit-jupiter-api one level deeper than a project's own junit-jupiter does, so that the project's version
           wins in either order. As a pom, it does not conflict with that jar. -->
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>${junit.version}</version>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter-params</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter-engine</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>${junit.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- Only the setting scheduler = lincheck needs it, and then the user adds it. -->
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>${lincheck.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.quintmbt.junit</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <!-- The compiler lists every entry of the jar in each build. -->
          <minimizeJar>true</minimizeJar>
          <relocations>
            <relocation>
              <pattern>tools.jackson</pattern>
              <shadedPattern>dev.quintmbt.junit.shaded.jackson</shadedPattern>
            </relocation>
            <relocation>
              <pattern>com.fasterxml.jackson</pattern>
              <shadedPattern>dev.quintmbt.junit.shaded.jackson</shadedPattern>
            </relocation>
            <relocation>
              <pattern>dev.quintmbt.core</pattern>
              <shadedPattern>dev.quintmbt.junit.shaded.core</shadedPattern>
            </relocation>
          </relocations>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
