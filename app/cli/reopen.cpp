#include "app/cli/reopen.h"

#include "app/session/capture_file.h"
#include "gpu/model/format.h"

namespace gridscope::cli {

Outcome reopen(const Options &options, const QString &path, const QString &indexOption)
{
    const auto file = orRaise(CaptureFile::open(path));
    const recorded::Capture &program = file->contents();
    if (!options.has(indexOption))
        raise(Failure::Usage, "{} holds a whole program. Choose a launch with --{}, from 1 to {}.",
              path.toStdString(), indexOption.toStdString(), program.run.launches.size());
    protocol::Request request{protocol::Request::Run, {}, {}, {}, limits::digestBytes};
    request.launchNumber = options.size(indexOption);
    request.excerpt = std::make_shared<std::string>(orRaise(program.excerptFor(request.launchNumber)));
    const recorded::ProgramRun::LaunchRow &row = program.run.launches[request.launchNumber - 1];
    const recorded::Module::Entry &entry = program.entryOf(row.launched);
    options.readConditions(request.setup);
    request.setup.source.fileName = entry.file;

    Runner runner(options.value("worker"));
    const Device &own = program.run.begin.device;
    request.device = options.has("device") || own.isGpu() ? runner.chooseDevice(options.device()) : own;
    if (!options.has("device") && !request.device.isGpu())
        request.device = catalog::presetLike(own);
    Summary summary{
        row.launched.launch, request.device, entry.kernel.name, entry.kernel.resources, {}, {}, {}};
    if (row.timed && own.isGpu())
        summary.findings.push_back(
            {Severity::Note, fmt::format("In the program it took {}, measured on {}.",
                                         formatDuration(row.timed->durationUs * 1000), own.name)});
    return runner.outcomeOf(request, summary);
}

} // namespace gridscope::cli
