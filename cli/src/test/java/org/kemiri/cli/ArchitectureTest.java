package org.kemiri.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The arrows between modules. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("Test"))
            .importPackages("org.kemiri");

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("util")
                .definedBy("org.kemiri.util..")
                .layer("core")
                .definedBy("org.kemiri", "org.kemiri.internal..")
                .layer("sampler")
                .definedBy("org.kemiri.sampler..")
                .layer("sbc")
                .definedBy("org.kemiri.sbc..")
                .layer("stan")
                .definedBy("org.kemiri.stan..")
                .layer("io")
                .definedBy("org.kemiri.io..")
                .layer("cli")
                .definedBy("org.kemiri.cli..")
                .optionalLayer("spark")
                .definedBy("org.kemiri.spark..")
                .whereLayer("util")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("util")
                .whereLayer("sampler")
                .mayOnlyAccessLayers("util", "core")
                .whereLayer("stan")
                .mayOnlyAccessLayers("util", "core")
                .whereLayer("sbc")
                .mayOnlyAccessLayers("util", "core", "sampler")
                .whereLayer("cli")
                .mayOnlyBeAccessedByLayers("spark")
                .whereLayer("spark")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void onlyFrontEndsSeeTheCompiler() {
        noClasses()
                .that()
                .resideInAnyPackage("org.kemiri.sampler..", "org.kemiri.sbc..", "org.kemiri.io..", "org.kemiri.cli..")
                .should()
                // The SIMD kernels are plain arithmetic on arrays, which the sampler's metric shares, and a long
                // job may say that the faster ones will pay.
                .dependOnClassesThat(resideInAnyPackage("org.kemiri.internal..", "org.kemiri.stan.internal..")
                        .and(not(name("org.kemiri.internal.simd.Kernels")))
                        .and(not(name("org.kemiri.internal.simd.LongJob"))))
                .check(CLASSES);
    }

    @Test
    void embeddingNeedsNoLibraryOfTheCommandLineOrTheReports() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.kemiri.io..", "org.kemiri.cli..", "org.kemiri.benchmarks..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "me.tongfei..", "com.fasterxml..", "de.siegmar..", "com.samskivert..")
                .check(CLASSES);
    }

    @Test
    void theLibraryPrintsNothingAndNeverExits() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.kemiri.cli..", "org.kemiri.benchmarks..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(CLASSES);
    }
}
