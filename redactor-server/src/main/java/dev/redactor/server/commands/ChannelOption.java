package dev.redactor.server.commands;

import dev.redactor.core.Side;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option of every command that reads recordings. */
final class ChannelOption {
    @Option(
            names = "--first-channel",
            paramLabel = "caller|agent",
            description = "Who is on the first (left) channel of a stereo recording. Default: caller.")
    private Side first = Side.CALLER;

    Side first() {
        return first;
    }

    Recording open(Path file) throws IOException {
        return Recording.open(file, first);
    }
}
