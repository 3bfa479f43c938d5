#include "tests/support/jobs.h"

#include "app/session/catalog.h"
#include "gpu/cuda/compiler.h"
#include "gpu/source/arguments.h"
#include "tests/support/fixtures.h"

namespace gridscope {

Job jobOf(const KernelSource &source, const Launch &launch, const ArgumentTexts &arguments,
          const Device &device)
{
    static std::map<std::pair<std::string, int>, Kernel> compiled;
    Kernel &kernel = compiled[{source.entry + source.text, device.architecture()}];
    if (kernel.ptx.empty())
        kernel = orRaise(cuda::compile(source, device.architecture()));
    Job job;
    job.setup = {source, launch, arguments, {}, device.id};
    job.device = device;
    job.kernel = kernel;
    job.arguments = orRaise(resolveArguments(job.setup, kernel));
    job.input = LaunchInput::of(job.arguments);
    return job;
}

Job jobOf(const std::string &kernel, const Launch &launch, const ArgumentTexts &arguments,
          const std::string &presetId)
{
    const auto *builtIn = catalog::kernelNamed(kernel);
    Job job = jobOf(builtIn ? builtIn->source : KernelSource{"test.cu", "", kernel, {}}, launch, arguments,
                    preset(presetId));
    job.wantsDigests = true;
    return job;
}

} // namespace gridscope
