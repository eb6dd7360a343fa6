package dev.redactor.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ModulesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.redactor");

    @Test
    void asrNluAndMediaDependOnCoreAndNeverOnEachOther() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("dev.redactor.core..")
                .layer("asr")
                .definedBy("dev.redactor.asr..")
                .layer("nlu")
                .definedBy("dev.redactor.nlu..")
                .layer("media")
                .definedBy("dev.redactor.media..")
                .layer("server")
                .definedBy("dev.redactor.server..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("asr")
                .mayOnlyAccessLayers("core")
                .whereLayer("nlu")
                .mayOnlyAccessLayers("core")
                .whereLayer("media")
                .mayOnlyAccessLayers("core")
                .check(PRODUCT);
    }

    @Test
    void coreHasNoThreadsSocketsFilesOrClock() {
        noClasses()
                .that()
                .resideInAPackage("dev.redactor.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.util.concurrent..", "java.net..", "java.nio.channels..", "java.time..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.Thread|java\\.io\\..*File.*|java\\.nio\\.file\\.(Files|Path)")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
    }
}
