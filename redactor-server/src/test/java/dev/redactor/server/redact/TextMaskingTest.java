package dev.redactor.server.redact;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.dialogue.SiteTypes;
import dev.redactor.core.values.Checksum;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.names.Kind;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.pipeline.NameModel;
import dev.redactor.server.redact.text.TextJob;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each sample, «digits→type» is a secret and what must replace it. Everything else must stay as it is. */
class TextMaskingTest {
    private static final String SECRET = "«([^→]*)→([^»]*)»";
    private static Masking usual;

    @TempDir
    Path folder;

    private final List<String> complaints = new ArrayList<>();
    private Masking masking = usual;

    @BeforeAll
    static void loadTheModels() throws IOException {
        Models models = Models.withoutPhrases(Config.of(new Settings(null, Map.of())));
        usual = new Masking(models, MaskingPolicy.DEFAULT, Names.NONE);
    }

    @Test
    void aChatLosesItsSecretsAndTheirReadBacksAndKeepsEveryOtherByte() throws IOException {
        assertMasks(
                "chat.txt",
                """
                \uFEFF[2027-01-04 10:00:05] Customer: I’d like to pay my bill of $145.20, order 5529031.\r
                [2027-01-04 10:00:09] Agent: Sure. What's your card number?\r
                \r
                [2027-01-04 10:00:20] Customer: it's «4111 1111 1111 1111→card_number»
                [2027-01-04 10:00:25] Agent: Thanks, the card ending in «1111→card_number». And the expiry?
                [2027-01-04 10:00:28] Customer: «12/29→expiry»
                [2027-01-04 10:00:29] Agent: So just to be sure, that is «December 2029→expiry». And the 3 digits on the back?
                [2027-01-04 10:00:31] Customer: «five two seven→cvv»
                [2027-01-04 10:00:32] Agent: «527→cvv», got it. What's a good phone number for you?
                [2027-01-04 10:00:40] Customer: (555) 867-5309
                [2027-01-04 10:00:42] Agent: Your confirmation number is 88412907. It takes 3 to 5 business days.""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Card: «5555-5555-5555-4444→card_number», exp «03/2030→expiry», cvv «737→cvv», zip «90210→zip»",
                "the security code is «for one too→cvv»",
                "Agent: What is your order number?\nCaller: «078-05-1120→ssn» is my social security number",
                "Agent: What is your order number?\nCaller: «4012 8888→card_number»\nCaller: «8888 1881→card_number»",
                "Caller: 7741902 is my order number",
                "Caller: 742 Evergreen Terrace",
                "Caller: «7741902→number»",
                "Caller: my card number is «４１１１ １１１１ １１１１ １１１１→card_number»",
                "Caller: I was charged twenty five dollars on March 15, 2027 for 2 items."
            })
    void aNumberIsJudgedByWhatComesBeforeAndAfterIt(String sample) throws IOException {
        assertMasks("sample.txt", sample);
    }

    @Test
    void jsonLinesKeepTheirEscapesSpacingAndData() throws IOException {
        assertMasks(
                "chat.jsonl",
                """
                {"ts":"2027-01-04T10:00:00Z","id":1767520800123,"speaker":"agent","text":"What\\u2019s the card number?"}
                {"text": "caf\\u00e9 \\"«4111\\u00201111 1111 1111→card_number»\\"\\n", "speaker": "customer", "n": 4411}
                {"role":"assistant","content":"And the security code?","conversation_id":"55512"}
                {"role":"user","content":"«123→cvv»","form":{"zip":"«90210→zip»","status_code":200}}
                {"role":"assistant","content":"What is your order number?"}
                {"role":"user","content":"It is 778812"}
                """);
    }

    @Test
    void aCardInAJsonNumberBecomesAString() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"x\":4012888888881881}");
        redact("a.jsonl");
        assertThat(folder.resolve("out/a.redacted.jsonl")).hasContent("{\"x\":\"[card_number]\"}");
    }

    @Test
    void aFileThatCannotBeReadIsNamedWithoutItsContentAndLeavesNothing() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{}\n{\"text\": x4111111111111111}");
        Files.writeString(folder.resolve("b.txt"), "my card", UTF_16);
        redact("a.jsonl");
        redact("b.txt");
        assertThat(String.join("\n", complaints))
                .contains("a.jsonl: line 2 is not JSON", "b.txt: it is not UTF-8")
                .doesNotContain("4111111");
        assertThat(folder.resolve("out")).isEmptyDirectory();
    }

    @Test
    void aLongLogIsMaskedThroughout() throws IOException {
        assertMasks(
                "long.log", "Agent: And the security code?\nCaller: «527→cvv»\nAgent: All set, goodbye.\n".repeat(200));
    }

    @Test
    void digitsWithoutEndAreAllMasked() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "Caller: 4012 sorry 88\n".repeat(500));
        assertThat(redact("a.txt")).content().hasLineCount(500).doesNotContainPattern("\\d");
    }

    @Test
    void namesAndCitiesAreMaskedOnlyAsFarAsAsked() throws IOException {
        try (Names people = new Names(NameModel.load(null), Set.of(Kind.PERSON))) {
            masking = new Masking(usual.models(), usual.policy(), people);
            assertMasks("a.txt", "Caller: Hi, this is «Maria Lopez→person». I live in Chicago.");
        }
    }

    @Test
    void theSitesOwnTypesApplyToTalkAndToFields() throws IOException {
        SiteTypes types = new SiteTypes(Map.of(
                "pin", Meaning.listedSecret(new SecretType.Site("pin", 4, 4, Checksum.NONE)),
                "membernumber", Meaning.listedSecret(new SecretType.Site("member", 6, 8, Checksum.NONE)),
                "meterreading", Meaning.listedHarmless(8)));
        masking = new Masking(usual.models(), new MaskingPolicy(false, 0, types), Names.NONE);

        assertMasks(
                "chat.txt",
                """
                Agent: What is your meter reading?
                Customer: 1204577
                Agent: And your member number?
                Customer: «5826471→member»
                Customer: My P.I.N. is «7395→pin»
                Agent: «7395→pin», thank you.
                Customer: «8810→pin» is my other PIN
                """);
        assertMasks("log.jsonl", "{\"userPin\": \"«7395→pin»\", \"shipping\": 1250}\n");
    }

    private void assertMasks(String name, String sample) throws IOException {
        Files.writeString(folder.resolve(name), sample.replaceAll(SECRET, "$1"));
        assertThat(Files.readString(redact(name))).isEqualTo(sample.replaceAll(SECRET, "[$2]"));
    }

    private Path redact(String name) {
        Path out = folder.resolve("out");
        Input input = new Input(name, folder.resolve(name));
        Progress progress = new Progress(1, new PrintStream(OutputStream.nullOutputStream()), complaints::add);
        new Batch(out, Map.of()).run(List.of(input), any -> new TextJob(masking, out), 1, progress);
        return input.redacted(out);
    }
}
