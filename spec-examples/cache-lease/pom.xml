<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>cache-lease</artifactId>
  <version>1.0-SNAPSHOT</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.quintmbt</groupId>
      <artifactId>quint-junit</artifactId>
      <version>0.1.0-SNAPSHOT</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.quintmbt</groupId>
        <artifactId>quint-maven-plugin</artifactId>
        <version>0.1.0-SNAPSHOT</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
              <goal>report</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <packageName>com.example.cache</packageName>
          <shareAdapter>true</shareAdapter>
          <specs>
            <spec>
              <file>cache.qnt</file>
              <main>unfixed</main>
              <expectViolation>neverStale</expectViolation>
            </spec>
            <spec>
              <file>cache.qnt</file>
              <main>leased</main>
            </spec>
            <spec>
              <file>cache.qnt</file>
              <main>leased</main>
              <name>unfair</name>
              <expectViolation>everyWorkerFinishes</expectViolation>
              <replay>false</replay>
            </spec>
          </specs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
