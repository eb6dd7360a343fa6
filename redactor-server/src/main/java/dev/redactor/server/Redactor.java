package dev.redactor.server;

import dev.redactor.core.BadInputException;
import dev.redactor.server.commands.DemoCommand;
import dev.redactor.server.commands.EvaluateCommand;
import dev.redactor.server.commands.RedactCommand;
import dev.redactor.server.commands.ReplayCommand;
import dev.redactor.server.commands.ServeCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. Every failure is one line on standard error and a non-zero exit. */
@Command(
        name = "redactor",
        description = "Masks spoken card numbers and other secrets in live calls, and sends the values to a webhook.",
        footer = "  train     Fit the text models from dialogues; see `redactor train --help`.",
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            ReplayCommand.class,
            RedactCommand.class,
            EvaluateCommand.class
        })
public final class Redactor {
    private static final int FAILED = 1;
    private static final int MISUSED = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        // The JVM's own handler would print the exception's message, which could hold digits.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> complain(BadInputException.explain(failure)));
        System.exit(new CommandLine(new Redactor())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, unused) -> {
                    complain(failure.getMessage() + " (see `"
                            + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help`)");
                    return MISUSED;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    complain(BadInputException.explain(failure));
                    return FAILED;
                })
                .execute(args));
    }

    public static void complain(String line) {
        System.err.println("redactor: " + line);
    }
}
