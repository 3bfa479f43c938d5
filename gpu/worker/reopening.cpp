#include "gpu/worker/reopening.h"

#include "gpu/capture/real_arguments.h"
#include "gpu/emulate/machine.h"
#include "gpu/ptx/reader.h"
#include "gpu/source/argument_guess.h"
#include "gpu/source/arguments.h"

namespace gridscope {

namespace {

LaunchInput rebuild(const recorded::Capture &excerpt, Job model)
{
    model.purpose = Job::Purpose::UncheckedEffect;
    return recorded::replay(excerpt, std::make_shared<emulate::Machine>(excerpt, std::move(model)));
}

// An allocation has no shape. One that follows from the kernel's sizes, and fits exactly, is how it is drawn.
void addShapes(Job &job)
{
    const ptx::Module module = orRaise(ptx::read(job.kernel.ptx));
    const ptx::Function *entry = module.function(job.kernel.symbol);
    if (!entry)
        return;
    Kernel kernel = job.kernel;
    kernel.defaults = guessArguments(kernel.parameters, ptx::parameterUses(*entry, kernel.parameters), {});
    Setup setup = job.setup;
    for (const Argument &argument : std::span(job.arguments).first(kernel.parameters.size()))
        if (const NumberKind kind = argument.parameter.element.kind;
            !argument.parameter.isBuffer && (kind == NumberKind::Signed || kind == NumberKind::Unsigned))
            setup.arguments[argument.parameter.name] = argument.text;
    for (size_t position = 0;
         const Argument &guessed : resolveArguments(setup, kernel).value_or(std::vector<Argument>()))
        if (Argument &real = job.arguments[position++];
            guessed.elements == real.elements && real.elements > 0)
            real.shape = guessed.shape;
}

} // namespace

std::string flattenOnCpu(const recorded::Capture &excerpt, const Job &model)
{
    return recorded::flatten(excerpt, rebuild(excerpt, model));
}

Job jobOfExcerpt(const recorded::Capture &excerpt, const Job &model)
{
    LaunchInput input = rebuild(excerpt, model);
    Job job = excerpt.jobFor(excerpt.run.launches.back().launched, model.device);
    job.input = std::move(input);
    job.arguments = recorded::realArguments(job.kernel, job.input);
    addShapes(job);
    return job;
}

} // namespace gridscope
