#include "gpu/worker/worker.h"

#include "gpu/cuda/compiler.h"
#include "gpu/cuda/gpu.h"
#include "gpu/emulate/executor.h"
#include "gpu/emulate/inspector.h"
#include "gpu/model/validation.h"
#include "gpu/predict/predictor.h"
#include "gpu/source/arguments.h"

#include <unistd.h>

namespace gridscope {

void Worker::serve()
{
    reply(protocol::Hello{protocol::version, cuda::toolkitVersion()});
    for (;;) {
        const protocol::Frame frame = m_channel.takeRequest();
        m_request = frame.request;
        m_stage.clear();
        const Result<void> outcome = capture([&] {
            const protocol::Message message = orRaise(protocol::decode(frame));
            if (!std::holds_alternative<protocol::Request>(message))
                raise(Failure::Fault, "The worker was sent something other than a request.");
            handle(std::get<protocol::Request>(message));
        });
        reply(outcome ? protocol::Message(protocol::Done{}) : outcome.error());
    }
}

void Worker::handle(const protocol::Request &request)
{
    if (request.task == protocol::Request::ListGpus) {
        const auto gpus = cuda::listGpus();
        reply(gpus ? protocol::Gpus{*gpus, {}} : protocol::Gpus{{}, gpus.error().message});
    }
    const auto recorded = [&] { return prepare(request, request.precompiled.value_or(Kernel{})); };
    if (request.task == protocol::Request::Replay)
        reply(orRaise(emulate::replay(recorded(), request.block)));
    if (request.task == protocol::Request::MapData)
        reply(orRaise(emulate::mapData(recorded())));
    if (request.task == protocol::Request::Watch)
        reply(orRaise(emulate::watch(recorded(), request.element)));
    if (request.task != protocol::Request::Compile && request.task != protocol::Request::Run &&
        request.task != protocol::Request::Time)
        return;
    Kernel kernel = compile(request);
    reply(kernel);
    if (request.task == protocol::Request::Compile)
        return;
    const Job job = prepare(request, std::move(kernel));
    if (request.task == protocol::Request::Time)
        time(job);
    else
        job.device.isGpu() ? measure(job) : predict(job);
}

Kernel Worker::compile(const protocol::Request &request)
{
    constexpr size_t kept = 32;
    const KernelSource &source = request.setup.source;
    const int architecture = request.device.architecture();
    if (cuda::toolkitVersion().empty() && request.precompiled)
        return *request.precompiled;
    for (const Compiled &compiled : m_compiled)
        if (compiled.architecture == architecture && compiled.source == source &&
            compiled.withLines == request.withLines)
            return compiled.kernel;

    report("Compiling", -1);
    if (m_compiled.size() == kept)
        m_compiled.erase(m_compiled.begin());
    m_compiled.push_back({source, architecture, request.withLines,
                          orRaise(cuda::compile(source, architecture, request.withLines))});
    return m_compiled.back().kernel;
}

Job Worker::prepare(const protocol::Request &request, Kernel kernel)
{
    const Setup &setup = request.setup;
    if (const Findings errors = validate(setup.launch, request.device, kernel.resources); !errors.empty())
        raise(Failure::Illegal, "{}", errors.front().message);
    Job job;
    job.setup = setup;
    job.device = request.device;
    job.detail = orRaise(chooseDetail(setup.launch, setup.detail));
    if (request.dropsStaleArguments)
        std::erase_if(job.setup.arguments, [&](const auto &given) {
            return std::ranges::count(kernel.parameters, given.first, &Parameter::name) == 0;
        });
    job.arguments = orRaise(resolveArguments(job.setup, kernel));
    job.input = LaunchInput::of(job.arguments);
    job.kernel = std::move(kernel);
    job.wantsDigests = job.bufferBytes() <= request.digestBytes;
    job.progress = [this](const std::string &stage, double fraction) { report(stage, fraction); };
    return job;
}

template <class T>
void Worker::replyFromGpu(Result<T> result) const
{
    // The context is dead, or still running the kernel. The client starts a new worker.
    if (!result && (result.error().kind == Failure::Fault || result.error().kind == Failure::Timeout)) {
        reply(result.error());
        _exit(1);
    }
    reply(orRaise(std::move(result)));
}

void Worker::time(const Job &job)
{
    if (job.device.isGpu()) {
        replyFromGpu(cuda::time(job));
        return;
    }
    const emulate::Execution execution = orRaise(emulate::execute(job));
    // A GPU would fault, or time other work than was meant.
    if (execution.behaviour.outOfBounds() > 0)
        raise(Failure::Fault, "It goes out of bounds. {}", execution.behaviour.firstOutOfBounds);
    reply(TimeSamples{{orRaise(predict::predict(job, execution.effort)).kernelUs},
                      job.kernel.resources,
                      uint64_t(job.bufferBytes())});
}

void Worker::measure(const Job &job)
{
    Result<Trace> trace = cuda::measure(job);
    // A GPU does not say where it faulted, but the CPU can.
    if (!trace && trace.error().kind == Failure::Fault)
        if (const auto execution = emulate::execute(job); execution && execution->behaviour.outOfBounds() > 0)
            trace.error().message += " " + execution->behaviour.firstOutOfBounds;
    replyFromGpu(std::move(trace));
    // The measurement stands even if the CPU cannot execute the kernel.
    const auto execution = emulate::execute(job);
    reply(execution ? protocol::Executed{execution->behaviour, {}}
                    : protocol::Executed{{}, execution.error().message});
}

void Worker::predict(const Job &job)
{
    emulate::Execution execution = orRaise(emulate::execute(job));
    predict::Prediction prediction = orRaise(predict::predict(job, execution.effort));
    Trace trace = job.emptyTrace();
    trace.schedule = std::make_shared<Schedule>(std::move(prediction.schedule));
    trace.timing.kernelUs = prediction.kernelUs;
    for (const BufferUse &buffer : execution.behaviour.buffers)
        trace.buffers.push_back({buffer.name, buffer.sha256, {}});
    trace.behaviour = std::move(execution.behaviour);
    trace.setOutput(execution.output);
    reply(trace);
}

void Worker::report(const std::string &stage, double fraction)
{
    if (m_channel.isStale(m_request))
        raise(Failure::Cancelled, "Cancelled.");
    const auto now = std::chrono::steady_clock::now();
    if (stage == m_stage && now - m_reported < std::chrono::milliseconds(100))
        return;
    m_stage = stage;
    m_reported = now;
    reply(protocol::Progress{stage, fraction});
}

} // namespace gridscope
