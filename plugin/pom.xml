<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quintmbt</groupId>
    <artifactId>quint-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>quint-published</artifactId>
  <packaging>pom</packaging>
  <name>Quint for Maven: published jars</name>
  <description>What the published jars have in common.</description>

  <modules>
    <module>core</module>
    <module>junit</module>
    <module>maven</module>
  </modules>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../..</directory>
        <targetPath>META-INF/${project.artifactId}</targetPath>
        <includes>
          <include>LICENSE</include>
          <include>NOTICE</include>
        </includes>
      </resource>
    </resources>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <configuration>
            <!-- Shading replaces the jar, so a second build must not start from the shaded one. -->
            <forceCreation>true</forceCreation>
          </configuration>
        </plugin>
        <plugin>
          <!-- Both jars hold the engine and Jackson, whose chain of parent poms every build would otherwise read. -->
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <executions>
            <execution>
              <goals>
                <goal>shade</goal>
              </goals>
              <configuration>
                <useDependencyReducedPomInJar>true</useDependencyReducedPomInJar>
                <artifactSet>
                  <includes>
                    <include>dev.quintmbt:quint-core</include>
                    <include>tools.jackson.*:*</include>
                  </includes>
                </artifactSet>
                <filters>
                  <filter>
                    <artifact>tools.jackson.*:*</artifact>
                    <excludes>
                      <exclude>module-info.class</exclude>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                      <exclude>META-INF/maven/**</exclude>
                      <exclude>META-INF/services/**</exclude>
                      <exclude>META-INF/versions/**</exclude>
                    </excludes>
                  </filter>
                  <filter>
                    <!-- Both have the same licence, and jackson-core's copy stays. -->
                    <artifact>tools.jackson.jr:jackson-jr-objects</artifact>
                    <excludes>
                      <exclude>META-INF/LICENSE</exclude>
                    </excludes>
                  </filter>
                  <filter>
                    <artifact>dev.quintmbt:quint-core</artifact>
                    <excludes>
                      <exclude>META-INF/MANIFEST.MF</exclude>
                      <exclude>META-INF/maven/**</exclude>
                      <exclude>META-INF/quint-core/**</exclude>
                    </excludes>
                  </filter>
                </filters>
                <transformers>
                  <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                    <resource>META-INF/NOTICE</resource>
                  </transformer>
                </transformers>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <!-- A pom with no parent, also inside the jar, lets the jar be installed alone. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>flatten-maven-plugin</artifactId>
        <version>1.10.2</version>
        <configuration>
          <flattenMode>ossrh</flattenMode>
        </configuration>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>flatten</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <notimestamp>true</notimestamp>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
