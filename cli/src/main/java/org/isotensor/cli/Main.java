package org.isotensor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** Starts the tool, and turns every failure into one line and an exit status. */
@Command(
    name = "isotensor",
    description = "Compares tensor engines, checks them against the spec, and reads weight files.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      BackendsCommand.class,
      CompareCommand.class,
      TckCommand.class,
      InspectCommand.class
    })
public final class Main {
  static final int OK = 0;

  /** The command ran, and found an engine at fault. */
  static final int FAULT = 1;

  /** The command could not run. */
  static final int ERROR = 2;

  private Main() {}

  /** Runs one command and exits. */
  public static void main(String[] args) {
    // JavaCPP's notices then go to the silent SLF4J provider, with those of the engines.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.logger", "slf4j");
    PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    // Whatever an engine prints must not end up inside JSON or TSV.
    System.setOut(System.err);
    System.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(
                (e, unused) -> {
                  String command = e.getCommandLine().getCommandSpec().qualifiedName();
                  return fail(err, e.getMessage() + " (see '" + command + " --help')");
                })
            .setExecutionExceptionHandler((e, unused, parsed) -> fail(err, describe(e)));
    try {
      int status = line.execute(args.length == 0 ? new String[] {"--help"} : args);
      return out.checkError() ? fail(err, "could not write to standard output") : status;
    } catch (OutOfMemoryError e) {
      return fail(err, "out of memory (" + e.getMessage() + "); raise -Xmx in JAVA_OPTS");
    } catch (LinkageError e) {
      return fail(err, "a class or library is missing or unusable: " + e);
    }
  }

  /** Returns an exception's message on one line. */
  static String describe(Throwable failure) {
    Throwable e = failure instanceof UncheckedIOException io ? io.getCause() : failure;
    if (e instanceof FileSystemException file && file.getReason() == null) {
      // Such a message is only the path, and the class is the cause.
      String kind = file.getClass().getSimpleName().replace("Exception", "");
      return file.getMessage() + ": " + Text.words(kind);
    }
    String message = e == null ? null : e.getMessage();
    return Objects.requireNonNullElse(message, failure.toString()).replaceAll("\\s*\\R\\s*", " ");
  }

  static void say(PrintWriter err, String message) {
    err.println("isotensor: " + Text.printable(message));
    err.flush();
  }

  private static int fail(PrintWriter err, String message) {
    say(err, message);
    return ERROR;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"isotensor " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
