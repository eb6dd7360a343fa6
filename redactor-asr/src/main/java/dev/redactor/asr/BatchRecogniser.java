package dev.redactor.asr;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.acoustic.NetworkBatch;
import dev.redactor.asr.acoustic.NetworkStream;
import java.util.ArrayList;
import java.util.List;

/** Brings many sides up to date, running the network on all that are speaking at once. It belongs to one thread. */
public final class BatchRecogniser implements AutoCloseable {
    private final NetworkBatch network;
    private final List<SideRecogniser> speaking = new ArrayList<>();
    private final List<NetworkStream> streams = new ArrayList<>();

    public BatchRecogniser(StreamingModels models) {
        network = new NetworkBatch(models.acoustic());
    }

    /**
     * Takes one step on each side that has one ready, and says whether any had. If the network fails, those steps are
     * reported as missed before the failure is thrown.
     */
    public boolean step(List<SideRecogniser> sides) throws OrtException {
        boolean any = false;
        for (SideRecogniser side : sides) {
            NetworkStream stream = side.prepare();
            if (stream != null) {
                any = true;
                speaking.add(side);
                streams.add(stream);
            }
            if (streams.size() == NetworkBatch.MAX_STREAMS) {
                run();
            }
        }
        if (!streams.isEmpty()) {
            run();
        }
        return any;
    }

    @Override
    public void close() {
        network.close();
    }

    private void run() throws OrtException {
        int done = 0;
        try {
            network.step(streams);
            for (; done < speaking.size(); done++) {
                speaking.get(done).stepped();
            }
        } finally {
            speaking.subList(done, speaking.size()).forEach(side -> side.skip(true));
            speaking.clear();
            streams.clear();
        }
    }
}
