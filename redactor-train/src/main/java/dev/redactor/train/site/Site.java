package dev.redactor.train.site;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A site's calls: those to learn from, and those held out to judge the result.
 *
 * @param heldOutIsCorrected false when there were too few corrected calls to spare any
 */
public record Site(
        List<SiteCall> corrected, List<SiteCall> automatic, List<SiteCall> heldOut, boolean heldOutIsCorrected) {
    /** One to learn from, one to fit the weights on, and one to judge by. */
    private static final int FEWEST_CALLS = 3;

    private static final int HELD_OUT_ONE_IN = 5;
    private static final int MOST_HELD_OUT = 500;
    /** Of each kind, which bounds the memory. It is about 500 hours of calls. */
    private static final int MOST_WORDS = 4_000_000;

    private static final String JSON_ENDING = ".transcript.json";
    private static final Pattern TRANSCRIPT_NAME = Pattern.compile("(?i)[^.].*(\\.transcript\\.json|\\.txt)");

    public static Site read(List<Path> correctedPaths, List<Path> automaticPaths, Consumer<String> notes)
            throws IOException {
        Set<Path> correctedFiles = files(correctedPaths);
        Set<Path> automaticFiles = files(automaticPaths);
        automaticFiles.removeAll(correctedFiles);
        // A call that is learnt in its automatic form could not be held out in its corrected one.
        Map<String, List<Path>> namesakes = automaticFiles.stream().collect(Collectors.groupingBy(Site::name));
        int replaced = 0;
        Map<Path, Path> recordings = new HashMap<>();
        for (Path file : correctedFiles) {
            Path original = originalOf(file, namesakes.getOrDefault(name(file), List.of()));
            replaced += original != null && automaticFiles.remove(original) ? 1 : 0;
            Path recording = recordingBeside(file);
            recordings.put(file, recording == null && original != null ? recordingBeside(original) : recording);
        }
        if (replaced > 0) {
            notes.accept(replaced + " automatic transcripts give way to corrected ones of the same name.");
        }
        List<SiteCall> corrected = calls(correctedFiles, recordings, notes);
        List<SiteCall> automatic = calls(automaticFiles, Map.of(), notes);
        if (Math.max(corrected.size(), automatic.size()) < FEWEST_CALLS) {
            throw new BadInputException("at least " + FEWEST_CALLS
                    + " calls of one kind are needed, so that some can be" + " held out; found " + corrected.size()
                    + " corrected and " + automatic.size() + " automatic");
        }
        return new Site(corrected, automatic, List.of(), corrected.size() >= FEWEST_CALLS).holdingOut();
    }

    /** Holds out some of the calls that were to be learnt from, in place of any held out before. */
    public Site holdingOut() {
        List<SiteCall> from = heldOutIsCorrected ? corrected : automatic;
        int count = Math.max(1, Math.min(MOST_HELD_OUT, from.size() / HELD_OUT_ONE_IN));
        List<SiteCall> rest = from.subList(count, from.size());
        return new Site(
                heldOutIsCorrected ? rest : corrected,
                heldOutIsCorrected ? automatic : rest,
                from.subList(0, count),
                heldOutIsCorrected);
    }

    /** In an order that is random, but the same on every run. */
    private static List<SiteCall> calls(Set<Path> files, Map<Path, Path> recordings, Consumer<String> notes)
            throws IOException {
        List<Path> order = new ArrayList<>(files);
        Collections.shuffle(order, new Random(5));
        List<SiteCall> calls = new ArrayList<>();
        long words = 0;
        for (Path file : order) {
            for (SiteCall call : Transcripts.read(file, recordings.get(file))) {
                if (words >= MOST_WORDS) {
                    notes.accept(String.format(
                            Locale.ROOT, "Using a sample of %,d words from %,d files.", words, files.size()));
                    return calls;
                }
                long length = call.words().count();
                if (length > 0) {
                    words += length;
                    calls.add(call);
                }
            }
        }
        Collections.shuffle(calls, new Random(6));
        return calls;
    }

    private static Set<Path> files(List<Path> paths) throws IOException {
        Set<Path> files = new TreeSet<>();
        for (Path path : paths) {
            Path start = path.toAbsolutePath().normalize();
            try (Stream<Path> all = Files.walk(start, FileVisitOption.FOLLOW_LINKS)) {
                List<Path> found = all.filter(file -> !Files.isDirectory(file))
                        .filter(file -> file.equals(start)
                                || TRANSCRIPT_NAME.matcher(name(file)).matches())
                        .toList();
                if (found.isEmpty()) {
                    throw new BadInputException(path + " holds no NAME.transcript.json and no NAME.txt");
                }
                files.addAll(found);
            } catch (UncheckedIOException e) {
                throw requireNonNull(e.getCause());
            }
        }
        return files;
    }

    /** Among several of one name, it is the one whose folder has the same name too. */
    private static @Nullable Path originalOf(Path corrected, List<Path> namesakes) {
        List<Path> matches = namesakes.stream()
                .filter(file -> namesakes.size() == 1
                        || file.endsWith(
                                corrected.subpath(Math.max(0, corrected.getNameCount() - 2), corrected.getNameCount())))
                .toList();
        return matches.size() == 1 && name(corrected).endsWith(JSON_ENDING) ? matches.get(0) : null;
    }

    private static @Nullable Path recordingBeside(Path transcript) {
        Path recording = transcript.resolveSibling(name(transcript).replace(JSON_ENDING, ".redacted.wav"));
        return !recording.equals(transcript) && Files.exists(recording) ? recording : null;
    }

    private static String name(Path file) {
        return file.getFileName().toString();
    }
}
