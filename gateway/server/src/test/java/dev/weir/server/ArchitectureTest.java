package dev.weir.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
}
