package dev.redactor.server.commands;

import dev.redactor.core.BadInputException;
import dev.redactor.nlu.names.Kind;
import dev.redactor.server.pipeline.NameModel;
import dev.redactor.server.redact.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that mask names and places. */
final class NamesOption {
    @Option(
            names = "--also",
            split = ",",
            paramLabel = "person,city",
            hideParamSyntax = true,
            description = "Mask people's names, cities, or both.")
    private @Nullable List<Kind> kinds;

    @Option(names = "--names-model", paramLabel = "DIR", description = "A BERT-class tagger to use for --also.")
    private @Nullable Path folder;

    void describe(Map<String, Object> options) {
        if (kinds == null && folder != null) {
            throw new BadInputException("--names-model does nothing without --also person,city");
        }
        options.put(
                "also",
                kinds == null
                        ? List.of()
                        : kinds.stream().map(Names::label).distinct().sorted().toList());
        options.put("names_model", folder == null ? "" : folder.toString());
    }

    Names load() throws IOException {
        return kinds == null ? Names.NONE : new Names(NameModel.load(folder), Set.copyOf(kinds));
    }
}
