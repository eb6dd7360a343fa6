package dev.redactor.asr.acoustic;

/** What the network remembers of one side of one call, and its latest input and output. */
public final class NetworkStream {
    /** The model's caches, one after another. */
    final float[] caches;

    final float[] memory = new float[AcousticModel.NUMBER_WIDTH];
    final float[][] phones = new float[AcousticModel.STEP_FRAMES][AcousticModel.STATES];
    final float[] numbers = new float[AcousticModel.NUMBER_LAGS];
    float[] spectra = new float[0];
    int steps;

    public NetworkStream(AcousticModel model) {
        caches = new float[model.caches().size() * model.cacheSize()];
    }

    public void feed(float[] stepSpectra) {
        spectra = stepSpectra;
    }

    /** Log posteriors of the phone states, for one of the step's frames. */
    public float[] phones(int frame) {
        return phones[frame];
    }

    public float numberProbability(int lag) {
        return numbers[lag];
    }
}
