package dev.quintmbt.pipeline.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestFilterTest {
    @Tag("database")
    @Retention(RetentionPolicy.RUNTIME)
    @interface Database {}

    @Tag("slow")
    @Tag("nightly")
    @Database
    abstract static class Base {}

    static final class Tagged extends Base {}

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            !slow                   ; true  ; false
            fast, nightly           ; false ; true
            quint & !(database | x) ; true  ; false
            !quint                  ; false ; false
            any() & !none()         ; true  ; true
            """)
    void evaluatesTagExpression(String expression, boolean matchesPlain, boolean matchesTagged) {
        TestTags tags = new TestTags(getClass().getClassLoader());

        assertThat(tags.matches(expression, getClass().getName())).isEqualTo(matchesPlain);
        assertThat(tags.matches(expression, Tagged.class.getName())).isEqualTo(matchesTagged);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ShopSeed1Test            ; true
            Shop*#rep*               ; true
            acme.shop.*              ; true
            **/shop/Shop*.java       ; true
            !SlowTest                ; true
            %regex[.*Seed\\d.*]      ; true
            OtherTest                ; false
            Seed1Test                ; false
            Shop*#other              ; false
            Shop*, !*Seed*           ; false
            """)
    void evaluatesPatterns(String patterns, boolean isSelected) {
        assertThat(TestPatterns.selects(patterns, "acme.shop.ShopSeed1Test")).isEqualTo(isSelected);
    }
}
