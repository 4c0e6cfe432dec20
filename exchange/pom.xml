<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cpwl</groupId>
    <artifactId>cpwl-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cpwl-exchange</artifactId>
  <description>Networks to and from JSON and ONNX.</description>

  <properties>
    <module.name>dev.cpwl.exchange</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.cpwl</groupId>
      <artifactId>cpwl-model</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- For its ai.onnx.proto package: the classes generated from ONNX's own schema. -->
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-util-onnx</artifactId>
      <version>4.3.2</version>
    </dependency>
    <!-- The newest release of the line that those classes were generated for. -->
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>3.25.9</version>
    </dependency>
    <dependency>
      <groupId>dev.cpwl</groupId>
      <artifactId>cpwl-parser</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.cpwl</groupId>
      <artifactId>cpwl-synthesis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <configuration>
          <rules>
            <bannedDependencies>
              <includes>
                <include>dev.cpwl:cpwl-model</include>
                <include>dev.cpwl:cpwl-parser:*:jar:test</include>
                <include>dev.cpwl:cpwl-synthesis:*:jar:test</include>
              </includes>
            </bannedDependencies>
          </rules>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -Pfuzz-import -pl exchange -am test -DskipTests -Dfuzz.target=OnnxFuzzer (or JsonFuzzer) -->
    <profile>
      <id>fuzz-import</id>
      <properties>
        <fuzz.seconds>600</fuzz.seconds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-Xmx512m</argument>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>com.code_intelligence.jazzer.Jazzer</argument>
                    <argument>--target_class=dev.cpwl.exchange.${fuzz.target}</argument>
                    <argument>--instrumentation_includes=dev.cpwl.exchange.**:ai.onnx.**:com.google.gson.stream.**</argument>
                    <argument>-max_total_time=${fuzz.seconds}</argument>
                    <argument>-max_len=4096</argument>
                    <argument>-timeout=30</argument>
                    <argument>test-classes/fuzz/${fuzz.target}</argument>
                    <argument>test-classes/dev/cpwl/exchange</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
