package org.kemiri.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.io.internal.command.AuditJson;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
import org.kemiri.io.results.ResultFolder;
import org.kemiri.sbc.Audit;
import org.kemiri.sbc.AuditReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        description = "Name the line at which a model differs from its generator.",
        footer = {
            "",
            "Example:",
            "  kemiri audit linear.stan --generator generator.stan --data linear.json",
            "",
            "Exit status: 0 they agree, 1 they differ, 2 bad input, 3 cannot tell."
        })
final class AuditCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    ModelOptions model;

    @Mixin
    GeneratorOptions source;

    @Mixin
    SeedOption seed;

    @Option(names = "--out", paramLabel = "DIR", description = "Also write audit.json here.")
    @Nullable
    Path out;

    @Mixin
    OverwriteOption overwrite;

    @Override
    public Integer call() {
        Audit audit = Audit.of(source.sbc(model, true, file -> "")).withSeed(seed.value());
        ResultFile result = out == null ? null : claim(overwrite.folder(out, model));
        AuditReport report = audit.run();
        if (result != null) result.write(file -> AuditJson.write(report, file));
        spec.commandLine().getOut().println(report);
        return ExitStatus.of(report.outcome());
    }

    private ResultFile claim(ResultFolder folder) {
        Owner owner = folder.owner(
                Owner.Kind.AUDIT, model.program().name(), model.program().fingerprint());
        return ResultFile.claim(folder, "audit.json", owner, file -> false);
    }
}
