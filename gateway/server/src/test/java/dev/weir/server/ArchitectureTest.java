package dev.weir.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layering that the class path alone does not enforce. */
class ArchitectureTest {
    private static final JavaClasses WEIR = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.weir");

    @Test
    void onlyThePlannerTouchesCalciteOrFlinksPlanner() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.weir.planner..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.calcite..", "org.apache.flink.table.planner..")
                .check(WEIR);
    }

    @Test
    void functionsUseOnlyFlinksPublicTableApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.weir.udfs..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.weir.engine..", "org.apache.flink.runtime..", "org.apache.flink.table.runtime..")
                .check(WEIR);
    }

    @Test
    void thePlannerIsUsedOnlyThroughItsFrontPackages() {
        classes()
                .that()
                .resideInAnyPackage("dev.weir.planner.graph", "dev.weir.planner.key", "dev.weir.planner.rule")
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAPackage("dev.weir.planner..")
                .check(WEIR);
    }

    @Test
    void packagesFormNoCycle() {
        SlicesRuleDefinition.slices()
                .matching("dev.weir.(**)")
                .should()
                .beFreeOfCycles()
                .check(WEIR);
    }

    @Test
    void aStatementTravelsOneWay() {
        List<String> way = List.of("endpoint", "session", "command", "job", "cluster");
        for (int later = 1; later < way.size(); later++) {
            noClasses()
                    .that()
                    .resideInAPackage("dev.weir.server." + way.get(later) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(way.subList(0, later).stream()
                            .map(earlier -> "dev.weir.server." + earlier + "..")
                            .toArray(String[]::new))
                    .check(WEIR);
        }
    }

    @Test
    void onePackageReflects() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.weir.planner.flink")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java.lang.reflect.Field|org.apache.commons.lang3.reflect..*")
                .check(WEIR);
    }

    @Test
    void loggingGoesThroughSlf4j() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.cli\\.Logging.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.util.logging")
                .check(WEIR);
    }

    /** On a real cluster each job has its own class loader, so a static field shares nothing between jobs. The
     * terminal really is one for the process. */
    @Test
    void thereAreNoStaticRegistries() {
        ArchRuleDefinition.fields()
                .that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .doNotHaveSimpleName("Terminal")
                .should()
                .beFinal()
                .check(WEIR);
        assertThat(WEIR.stream()
                        .flatMap(type -> type.getStaticInitializer().stream())
                        .flatMap(initializer -> initializer.getCallsFromSelf().stream())
                        .filter(call -> !call.isDeclaredInLambda())
                        .filter(call -> call.getTargetOwner()
                                .getName()
                                .matches("java.util.(concurrent.(Concurrent|CopyOnWrite).*|HashMap|HashSet)"))
                        .map(call -> call.getOriginOwner().getName()))
                .isEmpty();
    }

    @Test
    void noClassNameIsUsedTwice() {
        assertThat(WEIR.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .filteredOn(name -> !name.equals("package-info"))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyPackageSaysWhatItIsFor() throws IOException {
        Path checkout = Path.of(System.getProperty("weir.checkout"));
        for (String module : List.of("udfs", "gateway/engine", "gateway/planner", "gateway/server")) {
            try (Stream<Path> files = Files.walk(checkout.resolve(module).resolve("src/main/java"))) {
                assertThat(files.filter(Files::isRegularFile)
                                .map(Path::getParent)
                                .distinct())
                        .allSatisfy(folder ->
                                assertThat(folder.resolve("package-info.java")).exists());
            }
        }
    }
}
