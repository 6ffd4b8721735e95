package org.kemiri.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.kemiri.io.internal.command.AuditHtml;
import org.kemiri.io.internal.command.AuditJson;
import org.kemiri.io.results.Owner;
import org.kemiri.io.results.ResultFile;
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

    @Option(names = "--out", paramLabel = "DIR", description = "Also write audit.json and report.html here.")
    @Nullable
    Path out;

    @Mixin
    OverwriteOption overwrite;

    @Override
    public Integer call() {
        Audit audit = Audit.of(source.sbc(model, true, file -> "")).withSeed(seed.value());
        ResultFile json = claim("audit.json");
        ResultFile page = claim("report.html");
        AuditReport report = audit.run();
        if (json != null) json.write(file -> AuditJson.write(report, file));
        if (page != null) page.write(file -> AuditHtml.write(report, file));
        spec.commandLine().getOut().println(report);
        return ExitStatus.of(report.outcome());
    }

    private @Nullable ResultFile claim(String name) {
        return out == null ? null : OverwriteOption.claim(out, overwrite.given, model, Owner.Kind.AUDIT, name);
    }
}
