package dev.quintmbt.pipeline.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PomEditorTest {
    private static final String DEPENDENCY = "<dependency>\n  <artifactId>added</artifactId>\n</dependency>";

    /** The lines that start with a plus sign are the expected insertions. */
    private static final String POM_DIFF = """
             <?xml version="1.0"?>
             <!-- Müller's <dependencies> -->
             <!DOCTYPE project [<!ENTITY end "</project>">]>
             <project note='a > b'>
               <description><![CDATA[<build></build>]]></description>

               <dependencyManagement>
                 <dependencies/>
               </dependencyManagement> <!-- The BOMs -->
            +
            +  <dependencies>
            +    <dependency>
            +      <artifactId>added</artifactId>
            +    </dependency>
            +  </dependencies>

               <!-- About the build -->
               <build>
                 <pluginManagement><plugins></plugins></pluginManagement>
                 <plugins>
                   <plugin>
                     <artifactId> second <!-- or third --></artifactId>
            +        <executions>
            +          <execution/>
            +        </executions>
                   </plugin>
                   <plugin><artifactId>other</artifactId></plugin >
                   <!-- <plugin/> -->
                 </plugins>
               </build>
               <profiles><profile><dependencies/></profile></profiles>
             </project>
            """;

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false, LF, 2",
        "UTF-8, true, CRLF, TAB",
        "ISO-8859-1, false, CR, 4",
        "UTF-16LE, true, CRLF, 3",
        "UTF-16BE, true, LF, 0",
        "UTF-16LE, false, LF, 2"
    })
    void insertsInFormatOfPom(String charset, boolean hasBom, String separator, String indent) {
        Function<String, byte[]> encode = text -> ((hasBom ? "\uFEFF" : "") + text)
                .replace("  ", indent.equals("TAB") ? "\t" : " ".repeat(Integer.parseInt(indent)))
                .replace("\n", separator.replace("CR", "\r").replace("LF", "\n"))
                .getBytes(Charset.forName(charset));
        PomEditor editor = new PomEditor(encode.apply(POM_DIFF.replaceAll("(?m)^(\\+.*\n| )", "")));

        editor.addElement("dependencies", DEPENDENCY);
        editor.addElement("build/plugins/plugin=second/executions", "<execution/>");

        assertThat(editor.toBytes())
                .asString(StandardCharsets.ISO_8859_1)
                .isEqualTo(new String(encode.apply(POM_DIFF.replaceAll("(?m)^[+ ]", "")), StandardCharsets.ISO_8859_1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<dependencies/>",
                "<dependencies />",
                "<dependencies></dependencies>",
                "<dependencies>\n\t</dependencies>"
            })
    void fillsEmptyElement(String element) {
        assertThat(addDependency("<project>\n\t" + element + "\n</project>")).isEqualTo("""
                <project>
                \t<dependencies>
                \t\t<dependency>
                \t\t\t<artifactId>added</artifactId>
                \t\t</dependency>
                \t</dependencies>
                </project>""");
    }

    @Test
    void editsPomOnOneLine() {
        assertThat(addDependency("<project><dependencies><dependency/></dependencies></project>"))
                .isEqualTo("""
                <project><dependencies><dependency/>
                  <dependency>
                    <artifactId>added</artifactId>
                  </dependency>
                </dependencies></project>""");
    }

    @Test
    void rejectsOtherLanguage() {
        assertThatThrownBy(() -> addDependency("modelVersion: 4.0.0\nname: <demo>"))
                .hasMessageContaining("is not XML");
    }

    private static String addDependency(String pom) {
        PomEditor editor = new PomEditor(pom.getBytes(UTF_8));
        editor.addElement("dependencies", DEPENDENCY);
        return new String(editor.toBytes(), UTF_8);
    }
}
