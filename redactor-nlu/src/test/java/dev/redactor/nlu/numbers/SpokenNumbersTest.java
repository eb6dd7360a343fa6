package dev.redactor.nlu.numbers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Checksum;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import dev.redactor.core.values.SpokenValue.Form;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpokenNumbersTest {
    private static final String CARD_START = "four two four two four two four two four two four two four two four ";

    private final SpokenNumbers numbers =
            new SpokenNumbers(Clock.fixed(Instant.parse("2027-01-04T00:00:00Z"), ZoneOffset.UTC));

    @ParameterizedTest
    @CsvSource({
        "CVV, double oh seven, 007",
        "CVV, treble four, 444",
        "CVV, one hundred twenty, 120",
        "CVV, three hundred and five, 305",
        "CVV, o one o, 010",
        "CVV, oh i think it is nine five nine, 959",
        "CVV, nine one two five, 9125",
        "CVV, four two one sorry four two seven, 427",
        "CVV, four two one no seven, 427",
        "ZIP, nine oh two ten, 90210",
        "ZIP, nine oh two one oh dash twelve thirty four, 902101234",
        "EXPIRY, january twenty twenty nine, 0129",
        "EXPIRY, march of thirty one, 0331",
        "EXPIRY, twelve slash two thousand and thirty, 1230",
        "EXPIRY, four twenty eight, 0428",
        "EXPIRY, oh seven three two, 0732",
        "EXPIRY, february no no january twenty twenty five, 0125",
        "EXPIRY, june twenty twenty eight i mean twenty twenty nine, 0629",
        "SSN, one two three forty five sixty seven eighty nine, 123456789",
        "ROUTING_NUMBER, oh two one triple oh oh two one, 021000021",
        "CARD_NUMBER, three seven eight two eight two two four six three one triple zero five, 378282246310005",
        "CARD_NUMBER, forty two forty two forty two forty two forty two forty two forty two forty two, 4242424242424242",
        "CARD_NUMBER, four two four nine let me start over " + CARD_START + "two, 4242424242424242",
    })
    void readsTheWaysThatPeopleSayValues(SecretType.BuiltIn type, String said, String digits) {
        SpokenValue value = read(type, Map.of(said, 1.0));

        assertThat(value.digits().reveal()).isEqualTo(digits);
        assertThat(value.form()).isEqualTo(Form.COMPLETE);
        assertThat(value.confidence()).isGreaterThan(0.9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4222222222222", "30569309025904", "6205500000000000004"})
    void takesCardsOfThirteenToNineteenDigits(String card) {
        SpokenValue value = read(SecretType.CARD_NUMBER, Map.of(spelled(card), 1.0));

        assertThat(value.digits().reveal()).isEqualTo(card);
        assertThat(value.form()).isIn(Form.COMPLETE, Form.OPEN_LENGTH);
    }

    @Test
    void theChecksumPicksAnAlternativeThatTheAudioSupports() {
        SpokenValue value = read(SecretType.CARD_NUMBER, Map.of(CARD_START + "three", 0.7, CARD_START + "two", 0.3));

        assertThat(value.digits().reveal()).isEqualTo("4242424242424242");
        assertThat(value.confidence()).isGreaterThan(0.95);
    }

    @Test
    void theChecksumDoesNotRepairADigitThatWasClearlySaid() {
        SpokenValue value =
                read(SecretType.CARD_NUMBER, Map.of(CARD_START + "three", 0.9999, CARD_START + "two", 0.0001));

        assertThat(value.digits().reveal()).endsWith("43");
        assertThat(value.form()).isEqualTo(Form.INVALID);
    }

    @Test
    void aPoorReadingThatOnlyItsLengthFavoursIsDoubtful() {
        SpokenValue value = read(SecretType.CVV, Map.of("four two", 0.9, "four two two", 0.1));

        assertThat(value.digits().reveal()).isEqualTo("422");
        assertThat(value.confidence()).isLessThan(0.9);
    }

    @Test
    void theDateChoosesBetweenCloseReadingsOfAnExpiry() {
        SpokenValue value = read(SecretType.EXPIRY, Map.of("may thirteen", 0.6, "may thirty", 0.4));

        assertThat(value.digits().reveal()).isEqualTo("0530");
    }

    @Test
    void twoCloseReadingsWithNoChecksumLeaveLittleConfidence() {
        assertThat(read(SecretType.CVV, Map.of("five one two", 0.55, "nine one two", 0.45))
                        .confidence())
                .isLessThan(0.6);
    }

    @Test
    void theDigitsChooseBetweenTheTypesThatAnUnclearQuestionMayHaveNamed() {
        Expected unclear = new Expected(SecretType.BANK_ACCOUNT, Map.of(SecretType.ZIP, 1.0), List.of(), false, 0);

        SpokenValue value = numbers.read(unclear, List.of(utterance(Map.of(spelled("23852"), 1.0))), List.of(), true)
                .get(0);

        assertThat(value.type()).isEqualTo(SecretType.ZIP);
        assertThat(value.confidence()).isLessThan(0.9);
    }

    @Property(seed = "1")
    void anyAccountNumberReadDigitByDigitComesBackTheSame(
            @ForAll @Size(min = 6, max = 12) List<@IntRange(max = 9) Integer> digits) {
        String account = digits.stream().map(String::valueOf).collect(Collectors.joining());

        assertThat(read(SecretType.BANK_ACCOUNT, Map.of(spelled(account), 1.0))
                        .digits()
                        .reveal())
                .isEqualTo(account);
    }

    @ParameterizedTest
    @CsvSource({
        "LUHN, 79927398713, 79927398714",
        "ROUTING, 021000021, 021000022",
        "MOD11, 9434765919, 9434765991",
        "MOD97, 79444, 79445"
    })
    void aSitesChecksumPicksAmongCloseReadings(Checksum checksum, String right, String wrong) {
        SecretType type = new SecretType.Site("member", right.length(), right.length(), checksum);

        SpokenValue value = read(type, Map.of(spelled(wrong), 0.7, spelled(right), 0.3));

        assertThat(value.digits().reveal()).isEqualTo(right);
        assertThat(value.form()).isEqualTo(Form.COMPLETE);
    }

    @Property(seed = "1")
    void noJumbleOfWordsGivesAnythingButDigits(
            @ForAll SecretType.BuiltIn type, @ForAll @Size(max = 40) List<@IntRange(max = 11) Integer> picks) {
        List<String> vocabulary = Text.words("oh one nine twelve twenty hundred thousand double may sorry start and");
        Utterance jumble = utterance(Map.of(picks.stream().map(vocabulary::get).collect(Collectors.joining(" ")), 1.0));

        assertThat(numbers.read(new Expected(type, Map.of(), List.of(), false, 0), List.of(jumble), List.of(), true))
                .allMatch(value -> value.digits().reveal().matches("\\d+"));
    }

    @ParameterizedTest
    @CsvSource({
        "hold on a moment, true",
        "one second please, true",
        "'', false",
        "it's 42, false",
        "for to ate, false",
        "four, false"
    })
    void onlyTalkWithoutDigitsIsPlain(String text, boolean plain) {
        PhraseReading reading = PhraseReading.of(Text.words(text), -3);

        assertThat(numbers.isPlainTalk(reading, Frames.ofMs(700), false)).isEqualTo(plain);
    }

    @Test
    void wordSaladAndTooFewWordsAreNotPlain() {
        List<String> words = Text.words("a thick month long");

        assertThat(numbers.isPlainTalk(PhraseReading.of(words, -9), Frames.ofMs(1200), false))
                .isFalse();
        assertThat(numbers.isPlainTalk(PhraseReading.of(words, -3), Frames.ofMs(5000), false))
                .isFalse();
    }

    private SpokenValue read(SecretType type, Map<String, Double> readings) {
        List<SpokenValue> values = numbers.read(
                new Expected(type, Map.of(), List.of(), false, 0), List.of(utterance(readings)), List.of(), true);
        assertThat(values).hasSize(1);
        return values.get(0);
    }

    private static Utterance utterance(Map<String, Double> readings) {
        return new Utterance(
                0,
                1000,
                readings.entrySet().stream()
                        .map(reading ->
                                new Hypothesis(timed(Text.words(reading.getKey())), Math.log(reading.getValue())))
                        .sorted(Comparator.comparingDouble(hypothesis -> -hypothesis.logProbability()))
                        .toList());
    }

    private static List<Word> timed(List<String> words) {
        return IntStream.range(0, words.size())
                .mapToObj(i -> new Word(words.get(i), 15 * i, 15 * i + 15, 1))
                .toList();
    }

    private static String spelled(String digits) {
        List<String> names = Text.words("zero one two three four five six seven eight nine");
        return digits.chars().mapToObj(digit -> names.get(digit - '0')).collect(Collectors.joining(" "));
    }
}
