#include "app/session/typed_launch.h"

#include "app/session/catalog.h"
#include "gpu/source/outline.h"

namespace gridscope {

Findings applyTypedLaunch(const ParsedLaunch &parsed, bool mayChangeFile, Setup &setup)
{
    Findings remarks = parsed.findings;
    setup.launch = {parsed.launch.grid, parsed.launch.block, parsed.launch.sharedBytes,
                    setup.launch.sharedOptIn};
    setup.guessedLaunch.reset();
    for (Finding &remark : remarks)
        remark.fixedLaunch->sharedOptIn = setup.launch.sharedOptIn;

    const std::string &name = parsed.kernelName;
    const auto *builtIn = catalog::kernelNamed(name);
    const bool isInFile = !name.empty() && findKernel(outlineOf(setup.source.text).kernels, name);
    if (builtIn && mayChangeFile) {
        setup.changeKernel(builtIn->source);
    } else if (isInFile) {
        KernelSource source = setup.source;
        source.entry = name;
        setup.changeKernel(source);
    } else if (!name.empty()) {
        remarks.push_back({Severity::Note, say("There is no kernel “{}” here, so the launch is of {}.", name,
                                               setup.source.fileName)});
        return remarks;
    }
    if (!parsed.callArguments.empty())
        setup.callArguments = parsed.callArguments;
    return remarks;
}

} // namespace gridscope
