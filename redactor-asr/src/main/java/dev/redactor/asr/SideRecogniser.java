package dev.redactor.asr;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.acoustic.NetworkStream;
import dev.redactor.asr.acoustic.Spectra;
import dev.redactor.asr.decoder.Decoder;
import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.asr.vad.EndPointer;
import dev.redactor.asr.vad.EnergyVad;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The streaming recogniser on one side of one call. It skips what the VAD finds silent, offers the rest to the network
 * a step at a time, and turns the network's answers into evidence.
 */
public final class SideRecogniser {
    private static final int STEP = AcousticModel.STEP_FRAMES;
    /** The network also hears this much before the VAD opens. Equal to its lag, so silence is no later than speech. */
    private static final int LEAD_STEPS = AcousticModel.PHONE_LAG_STEPS;
    /** The agent's soft word endings matter little, so there it goes on only until it has reported what the VAD heard. */
    private static final int AGENT_TRAIL_STEPS = AcousticModel.PHONE_LAG_STEPS + 1;
    /** For the caller it goes on until it has reported the silence that ends an utterance. */
    private static final int TRAIL_STEPS = AcousticModel.PHONE_LAG_STEPS + EndPointer.TRAILING_SILENCE / STEP;
    /** Audio that has waited longer than this is masked already, so it is skipped to catch up. */
    private static final int STALE_STEPS = Frames.ofMs(700) / STEP;

    private static final float SPEECH_BELOW = (float) Math.log(0.5);

    private final Side side;
    private final EvidenceSink sink;
    private final AudioHistory audio;
    private final EnergyVad vad = new EnergyVad();
    private final Spectra spectra = new Spectra();
    private final NetworkStream stream;
    private final EndPointer endPointer = new EndPointer();
    private final Decoder decoder;
    /** The steps at which the VAD was open, from {@code TRAIL_STEPS} before the next step on. */
    private final Deque<Integer> activeSteps = new ArrayDeque<>();

    private int nextStep;
    private int runStart;
    private int reported;
    private List<Word> lastPartial = List.of();

    public SideRecogniser(StreamingModels models, Side side, EvidenceSink sink) {
        this.side = side;
        this.sink = sink;
        audio = new AudioHistory(side == Side.CALLER ? PhraseRequest.LONGEST_PUT_OFF : PhraseRequest.MAX_FRAMES);
        stream = new NetworkStream(models.acoustic());
        decoder = new Decoder(models, side == Side.CALLER);
    }

    public void push(short[] frame) {
        if (vad.isActive(frame)) {
            activeSteps.add(audio.frames() / STEP);
        }
        audio.add(frame);
    }

    public PhraseAudio audioOf(PhraseRequest phrase) {
        float[] samples = new float[(phrase.end() - phrase.start()) * Frames.SAMPLES];
        audio.copy((long) phrase.start() * Frames.SAMPLES, samples);
        return new PhraseAudio(samples, phrase.candidates());
    }

    /** The stream, fed with its next step, or null if no step needs the network yet. */
    @Nullable
    NetworkStream prepare() {
        int steps = audio.frames() / STEP;
        while (nextStep < steps) {
            while (!activeSteps.isEmpty()
                    && activeSteps.element() < nextStep - (side == Side.CALLER ? TRAIL_STEPS : AGENT_TRAIL_STEPS)) {
                activeSteps.remove();
            }
            boolean wanted = !activeSteps.isEmpty() && activeSteps.element() <= nextStep + LEAD_STEPS;
            if (wanted && steps - nextStep <= STALE_STEPS) {
                stream.feed(spectra.of(nextStep, audio));
                return stream;
            }
            if (!wanted && nextStep + LEAD_STEPS >= steps) {
                report(Math.max(0, steps - LEAD_STEPS), false);
                return null;
            }
            skip(wanted);
        }
        return null;
    }

    /** The network has run on the prepared step. */
    void stepped() {
        int step = nextStep++;

        for (int lag = 0; side == Side.CALLER && lag < AcousticModel.NUMBER_LAGS && step - lag >= runStart; lag++) {
            for (int i = 0; i < STEP; i++) {
                sink.numberProbability((step - lag) * STEP + i, stream.numberProbability(lag));
            }
        }
        if (step - AcousticModel.PHONE_LAG_STEPS >= runStart) {
            for (int i = 0; i < STEP; i++) {
                decode(stream.phones(i), stream.numberProbability(AcousticModel.PHONE_LAG_STEPS));
            }
            reportPartial();
        }
    }

    /** Passes over the next step, either as silence or as audio that could not be examined. */
    void skip(boolean missed) {
        runStart = ++nextStep;
        report(nextStep, missed);
    }

    private void report(int untilStep, boolean missed) {
        if (reported < untilStep * STEP && endPointer.isOpen()) {
            finishUtterance();
        }
        runStart = Math.max(runStart, untilStep);
        for (; reported < untilStep * STEP; reported++) {
            if (missed) {
                sink.missed(side, reported);
            } else {
                sink.examined(side, reported, false);
            }
        }
    }

    private void decode(float[] phones, float numberProbability) {
        int frame = reported++;
        boolean speech = phones[AcousticModel.SILENCE] < SPEECH_BELOW;
        sink.examined(side, frame, speech);
        if (speech && !endPointer.isOpen()) {
            decoder.begin(frame);
        }
        if (speech || endPointer.isOpen()) {
            decoder.accept(phones, numberProbability);
            if (endPointer.ends(speech)) {
                finishUtterance();
            }
        }
    }

    private void reportPartial() {
        if (endPointer.isOpen()) {
            List<Word> words = decoder.partial();
            if (!words.equals(lastPartial)) {
                lastPartial = words;
                sink.partial(side, words);
            }
        }
    }

    private void finishUtterance() {
        endPointer.reset();
        sink.utterance(side, decoder.finish());
    }
}
