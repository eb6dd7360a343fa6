package dev.redactor.train.site;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.Text;
import dev.redactor.train.site.SiteCall.Masked;
import dev.redactor.train.site.SiteCall.SiteTurn;
import dev.redactor.train.site.SiteCall.Stretch;
import dev.redactor.train.site.SiteCall.Unmasked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteTest {
    @TempDir
    Path folder;

    @Test
    void numbersKeepOnlyTheirTypeOrLengthAndALoneNumberWordStays() {
        assertThat(Stretches.of(
                        "It’s four, uh, one. 22 or [Card Number] [card_number] 7 [expiry]. Ask [person] for 1 café"))
                .containsExactly(
                        new Stretch(List.of("it's"), new Unmasked(4)),
                        new Stretch(List.of("or"), new Masked("card_number")),
                        new Stretch(List.of(), new Masked("expiry")),
                        new Stretch(List.of("ask"), null),
                        new Stretch(Text.words("for one cafe"), null));
    }

    @Test
    void aTurnGoesOnThroughTheOtherSidesOkayAndThroughWordsWithNoTimes() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.transcript.json"),
                """
                {"words": [{"channel": "agent", "text": "and", "start": 0, "end": 0.3},
                           {"channel": "caller", "text": "okay", "start": 0.2, "end": 0.5},
                           {"channel": "agent", "text": "the", "start": 0.3, "end": 0.6},
                           {"channel": "agent", "text": "wee code"},
                           {"channel": "caller", "text": "[cvv]", "start": 3, "end": 4}]}""");

        assertThat(Transcripts.read(file, null).get(0).turns())
                .containsExactly(
                        turn(Side.AGENT, "and the wee code"), turn(Side.CALLER, "okay"), turn(Side.CALLER, "[cvv]"));
    }

    @Test
    void plainTextReadsTheSameAsWindowsSavesIt() throws IOException {
        Path file = Files.writeString(
                folder.resolve("A.TXT"), "\uFEFFAgent: Your zip?\r\n\r\n[10:01:07] Customer 1 : [zip]\r\nrefills\r\n");

        assertThat(Transcripts.read(file, null).get(0).turns())
                .containsExactly(turn(Side.AGENT, "your zip"), turn(Side.CALLER, "[zip]"), turn(null, "refills"));
    }

    @Test
    void aBadFileIsNamedAndNeverQuoted() throws IOException {
        Path broken = Files.writeString(folder.resolve("a.transcript.json"), "{\"words\":\n[x4111]}");
        Path nobody = Files.writeString(folder.resolve("b.transcript.json"), "{\"words\": [{\"text\": \"4111\"}]}");
        Path wide = Files.writeString(folder.resolve("c.txt"), "hello", UTF_16);

        assertThatThrownBy(() -> Transcripts.read(broken, null)).hasMessage(broken + ", line 2: not valid JSON");
        assertThatThrownBy(() -> Transcripts.read(nobody, null))
                .hasMessage(nobody + ": word 1 needs a text, and caller or agent as its channel");
        assertThatThrownBy(() -> Transcripts.read(wide, null)).hasMessage(wide + ": not UTF-8 text");
    }

    @Test
    void aCorrectedCallReplacesItsAutomaticOriginalAndFindsItsRecording() throws IOException {
        Path corrected = Files.createDirectory(folder.resolve("corrected"));
        Path automatic = Files.createDirectory(folder.resolve("automatic"));
        String call = "{\"words\": [{\"channel\": \"agent\", \"text\": \"hello\"}]}";
        for (String name : List.of("a", "b", "c", "d")) {
            Files.writeString(automatic.resolve(name + ".transcript.json"), call);
            Files.writeString(automatic.resolve(name + ".summary.json"), "{}");
            Files.createFile(automatic.resolve(name + ".redacted.wav"));
            if (!name.equals("d")) {
                Files.writeString(corrected.resolve(name + ".transcript.json"), call);
            }
        }

        Site site = Site.read(List.of(corrected), List.of(automatic), note -> {});

        assertThat(site.corrected()).hasSize(2);
        assertThat(site.automatic()).hasSize(1);
        assertThat(site.heldOut().get(0).recording()).hasParentRaw(automatic);
    }

    private static SiteTurn turn(Side speaker, String text) {
        return new SiteTurn(speaker, Stretches.of(text));
    }
}
