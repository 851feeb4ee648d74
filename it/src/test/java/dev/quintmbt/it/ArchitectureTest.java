package dev.quintmbt.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCTION_CLASSES = new ClassFileImporter()
            .importPaths(
                    "../plugin/core/target/classes",
                    "../plugin/junit/target/classes",
                    "../plugin/quint/target/classes",
                    "../plugin/smt/target/classes",
                    "../plugin/pipeline/target/classes",
                    "../plugin/maven/target/classes");

    @Test
    void modulesDependOnlyOnLowerLayers() {
        Architectures.layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("dev.quintmbt.core..")
                .layer("junit")
                .definedBy("dev.quintmbt.junit..")
                .layer("quint")
                .definedBy("dev.quintmbt.quint..")
                .layer("smt")
                .definedBy("dev.quintmbt.smt..")
                .layer("pipeline")
                .definedBy("dev.quintmbt.pipeline..")
                .layer("maven")
                .definedBy("dev.quintmbt.maven..")
                .whereLayer("maven")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("junit")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("pipeline")
                .mayOnlyBeAccessedByLayers("maven")
                .whereLayer("smt")
                .mayOnlyBeAccessedByLayers("pipeline", "maven")
                .whereLayer("quint")
                .mayOnlyBeAccessedByLayers("pipeline", "maven")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void restrictsJunitToRuntimeModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.quintmbt.junit..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.junit..", "org.opentest4j..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void restrictsMavenApiToMavenModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.quintmbt.maven")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.maven..", "org.eclipse.aether..", "org.codehaus.plexus..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void restrictsJavetToBridgeAndJavaPoetToCodegen() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.quintmbt.quint.bridge")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.caoccao..")
                .check(PRODUCTION_CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.quintmbt.pipeline.codegen")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.palantir..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void hasNoPackageCycles() {
        slices().matching("dev.quintmbt.(**)")
                .should()
                .beFreeOfCycles()
                // The runtime's internals implement its API, whose types they take as parameters.
                .ignoreDependency(
                        JavaClass.Predicates.resideInAPackage("dev.quintmbt.junit.internal.."),
                        JavaClass.Predicates.resideInAPackage("dev.quintmbt.junit"))
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void hasOnlyFinalStaticFields() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void restrictsZ3ToSolverProcess() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Z3Host")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.microsoft.z3..")
                .check(PRODUCTION_CLASSES);
    }
}
