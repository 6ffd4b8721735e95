package org.kemiri.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between modules, layers and packages. */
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
    void noPackageLiesOnACycle() {
        slices().matching("org.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void eachLayerOfCoreUsesOnlyThoseBelowIt() {
        List<String[]> fromTheBottom = List.of(
                internal("spi"),
                new String[] {"org.kemiri"},
                internal("data", "fitted", "audit"),
                internal("math"),
                internal(
                        "ir",
                        "analysis",
                        "pass",
                        "nest",
                        "rows",
                        "autodiff",
                        "simd",
                        "runtime",
                        "codegen",
                        "threads",
                        "compile"),
                internal("tensor", "transform", "linalg", "solve", "dist", "law"),
                internal("program", "predict", "model"),
                internal("dsl"));
        List<String> below = new ArrayList<>();
        for (String[] layer : fromTheBottom) {
            below.addAll(List.of(layer));
            noClasses()
                    .that()
                    .resideInAnyPackage(layer)
                    .should()
                    .dependOnClassesThat(resideInAnyPackage("org.kemiri", "org.kemiri.internal..")
                            .and(not(resideInAnyPackage(below.toArray(String[]::new)))))
                    .check(CLASSES);
        }
        classes()
                .that()
                .resideInAPackage("org.kemiri.internal..")
                .should()
                .resideInAnyPackage(below.toArray(String[]::new))
                .because("each package belongs to a layer")
                .check(CLASSES);
    }

    private static String[] internal(String... names) {
        return Stream.of(names)
                .map(name -> "org.kemiri.internal." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void noPublicSignatureMentionsAnInternalType() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : CLASSES.that(not(resideInAnyPackage("..internal..", "org.kemiri.cli..")))) {
            if (!isVisible(type)) continue;
            Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                    .filter(parent -> mentionsInternal(parent.getAllInvolvedRawTypes()))
                    .forEach(parent -> leaks.add(type.getName() + " extends " + parent.getName()));
            type.getMembers().stream()
                    .filter(member -> isOpen(member) && mentionsInternal(member.getAllInvolvedRawTypes()))
                    .forEach(member -> leaks.add(member.getFullName()));
        }
        assertThat(leaks).isEmpty();
    }

    private static boolean isVisible(JavaClass type) {
        return isOpen(type)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    private static boolean isOpen(HasModifiers declared) {
        return declared.getModifiers().contains(JavaModifier.PUBLIC)
                || declared.getModifiers().contains(JavaModifier.PROTECTED);
    }

    private static boolean mentionsInternal(Set<JavaClass> types) {
        return types.stream().anyMatch(resideInAnyPackage("org.kemiri..internal.."));
    }

    @Test
    void onlyFrontEndsSeeTheCompiler() {
        noClasses()
                .that()
                .resideInAnyPackage("org.kemiri.sampler..", "org.kemiri.sbc..", "org.kemiri.io..", "org.kemiri.cli..")
                .should()
                // The SIMD kernels are plain arithmetic on arrays, which the sampler's metric shares, and a long
                // job may say that the faster ones will pay. A run lends its idle cores. Tables and predictions are
                // data.
                .dependOnClassesThat(resideInAnyPackage("org.kemiri.internal..", "org.kemiri.stan.internal..")
                        .and(not(resideInAnyPackage(internal("data", "fitted", "audit"))))
                        .and(not(name("org.kemiri.internal.threads.SpareThreads")))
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
