#include "app/session/session.h"

#include "app/session/catalog.h"
#include "app/session/typed_source.h"
#include "gpu/model/validation.h"

namespace gridscope {

Session::Session(const QString &workerCommand) : m_worker(workerCommand)
{
    connect(&m_document, &Document::changed, this, &Session::followDocument);

    connect(&m_worker, &WorkerClient::greeted, this,
            [this](const QString &toolkit) { m_hasToolkit = !toolkit.isEmpty(); });
    connect(&m_worker, &WorkerClient::gpusListed, this, [this](const protocol::Gpus &gpus) {
        m_gpus = gpus;
        if (!catalog::isRemote(m_document.setup().deviceId))
            m_ownGpus = gpus.devices;
    });
    connect(&m_worker, &WorkerClient::progressed, this, [this](const QString &stage, double fraction) {
        if (m_awaitingReply)
            setActivity({stage, fraction});
    });
    connect(&m_inspector, &Inspector::ready, this, &Session::announce);
    connect(&m_worker, &WorkerClient::compiled, this, &Session::takeKernel);
    connect(&m_worker, &WorkerClient::traced, this, &Session::takeTrace);
    connect(&m_worker, &WorkerClient::finished, this, [this](const std::optional<Error> &error) {
        takeOutcome(error);
        sweepIfIdle();
    });
    connect(&m_sweeper, &Sweeper::advanced, this, &Session::followSweep);
}

void Session::start(const Document::State &state)
{
    m_document.edit(state);
    m_document.history().clear();
    discoverGpus();
}

void Session::start(const Summary &opened, bool rerunOnGpu)
{
    open(opened);
    m_afterDiscovery = rerunOnGpu ? AfterDiscovery::RunOnGpu : AfterDiscovery::Nothing;
    m_document.history().clear();
    discoverGpus();
}

void Session::discoverGpus()
{
    m_discovering = true;
    protocol::Request request;
    request.task = protocol::Request::ListGpus;
    m_worker.request(request);
}

void Session::open(const Summary &opened)
{
    Setup setup = opened.trace->setup;
    // A file never decides where we connect.
    const std::string &present = m_document.setup().deviceId;
    const bool isPreset = std::ranges::count(catalog::presets(), opened.device.id, &Device::id) > 0;
    setup.deviceId = isPreset ? opened.device.id : catalog::isRemote(present) ? present : "auto";
    setup.timeoutSeconds = limits::defaultTimeoutSeconds;
    if (!catalog::kernelWith(setup.source))
        setApproved(setup.source, false);
    adopt(opened, setup);
}

void Session::recall(int number)
{
    const auto run = std::ranges::find(m_history.runs(), number, &RunHistory::Run::number);
    if (run == m_history.runs().end())
        return;
    const std::shared_ptr<const Summary> summary = run->summary;
    Setup setup = summary->trace->setup;
    if (catalog::isRemote(setup.deviceId) ? setup.deviceId != m_document.setup().deviceId
                                          : !catalog::chooseDevice(setup.deviceId, m_ownGpus, {}))
        setup.deviceId = "auto";
    adopt(*summary, setup);
}

void Session::adopt(const Summary &run, const Setup &setup)
{
    m_document.edit({setup, {}});
    cancel();
    m_failure.reset();
    m_kernel = run.trace->kernel;
    m_kernelSource = setup.source;
    m_summary = run;
    m_lastRun = run;
    show(run);
}

bool Session::isApproved() const
{
    const KernelSource &source = m_document.setup().source;
    return !m_unapproved.contains(source.text) || catalog::kernelWith(source);
}

void Session::setApproved(const KernelSource &source, bool isApproved)
{
    if (!isApproved)
        m_unapproved.insert(source.text);
    else if (m_unapproved.erase(source.text))
        emit approved();
}

void Session::followDocument()
{
    const Setup &setup = m_document.setup();
    m_awaitingReply = false;
    if (m_worker.moveTo(setup.deviceId).value_or(false)) {
        m_gpus = {catalog::isRemote(setup.deviceId) ? std::vector<Device>() : m_ownGpus, {}};
        m_knowsGpus = m_discovering = false;
    }
    // While source is being typed, what is on the screen stays until there is something newer.
    const bool isBeingTyped = setup.source != m_kernelSource &&
                              setup.source.fileName == m_kernelSource.fileName &&
                              setup.launch == m_summary.launch && isApproved();
    if (!isBeingTyped)
        m_failure.reset();
    if (setup.source != m_kernelSource && !isBeingTyped)
        m_kernel.reset();
    m_wantedSweep.reset();
    m_sweeper.stop();
    if (const auto &sweep = m_sweeper.sweep(); sweep && !sweep->appliesTo(setup))
        m_sweeper.clear();

    const auto device = catalog::chooseDevice(setup.deviceId, m_gpus.devices, m_gpus.whyNone);
    m_summary = {setup.launch,
                 device.value_or(*catalog::chooseDevice("auto", m_gpus.devices, {})),
                 m_kernel ? m_kernel->name : setup.source.entry,
                 m_kernel ? std::optional(m_kernel->resources) : std::nullopt,
                 remarks(),
                 {},
                 {}};
    const bool approved = isApproved();
    if (approved) {
        // Edits that come together make one launch. It is posted ahead of the repaint, and runs during it.
        m_launchIsDue = true;
        QMetaObject::invokeMethod(this, &Session::launch, Qt::QueuedConnection);
    } else {
        m_launchIsDue = false;
        setActivity({});
    }
    if (!m_summary.isLegal() || (isBeingTyped && m_lastRun))
        showLastRun();
    else
        showLayout(approved
                       ? tr("Running…")
                       : tr("This kernel came in a trace or a lesson. Read its source, then press Run to "
                            "compile and launch it."));
}

Findings Session::remarks() const
{
    Findings remarks = m_document.state().remarks;
    if (const auto offer = offerFromSource(m_document.setup()))
        remarks.push_back(*offer);
    std::ranges::move(m_worker.remarks(m_gpus), std::back_inserter(remarks));
    return remarks;
}

void Session::editSource(const KernelSource &source, const QObject *field)
{
    if (!isApproved())
        setApproved(source, false);
    m_document.edit({withEditedSource(m_document.setup(), source), {}}, field);
}

void Session::run()
{
    setApproved(m_document.setup().source, true);
    followDocument();
}

void Session::launch()
{
    if (!std::exchange(m_launchIsDue, false))
        return;
    if (!m_knowsGpus && !m_discovering)
        discoverGpus();
    if (m_discovering) {
        m_afterDiscovery = AfterDiscovery::Run;
        setActivity({tr("Looking for GPUs")});
        return;
    }
    const Setup &setup = m_document.setup();
    m_awaitingReply = true;
    if (const auto device = m_worker.moveTo(setup.deviceId).and_then([&](bool) {
            return catalog::chooseDevice(setup.deviceId, m_gpus.devices, m_gpus.whyNone);
        });
        !device) {
        takeOutcome(device.error());
        return;
    }
    // Even an illegal launch goes: its verdict can depend on registers that only the compiler knows.
    m_worker.request(protocol::Request{.task = protocol::Request::Run,
                                       .setup = setup,
                                       .device = m_summary.device,
                                       .precompiled = precompiledFor(m_summary.device),
                                       .digestBytes = limits::digestBytesInWindow,
                                       .dropsStaleArguments = true});
    // Afterwards, since the status bar paints the window at once.
    if (m_awaitingReply)
        setActivity({tr("Starting")});
}

std::optional<Kernel> Session::precompiledFor(const Device &device) const
{
    const KernelSource &source = m_document.setup().source;
    if (m_hasToolkit)
        return {};
    return m_lastRun && m_lastRun->trace->setup.source == source
               ? catalog::kernelFor(*m_lastRun->trace, device)
               : catalog::recordedKernel(source, device);
}

void Session::sweep(Sweep::Over over, const std::vector<Dim3> &values)
{
    setApproved(m_document.setup().source, true);
    m_wantedSweep = {over, values};
    sweepIfIdle();
}

void Session::sweepIfIdle()
{
    if (!m_wantedSweep || m_discovering || m_awaitingReply || m_launchIsDue)
        return;
    const auto [over, values] = *std::exchange(m_wantedSweep, std::nullopt);
    const Setup &setup = m_document.setup();
    const auto device = catalog::chooseDevice(setup.deviceId, m_gpus.devices, {});
    if (device && m_kernel && m_summary.isLegal())
        m_sweeper.start(Sweep::plan(setup, *device, *m_kernel, over, values), precompiledFor(*device));
    else
        setActivity({});
}

void Session::followSweep()
{
    const Sweep &sweep = *m_sweeper.sweep();
    const size_t tried = sweep.tried();
    setActivity(m_sweeper.isRunning()
                    ? Activity{tr("Sweeping, %1 of %2").arg(tried + 1).arg(sweep.points.size()),
                               double(tried) / double(sweep.points.size())}
                    : Activity{});
    announce();
}

void Session::cancel()
{
    m_launchIsDue = false;
    m_wantedSweep.reset();
    m_sweeper.stop();
    m_afterDiscovery = AfterDiscovery::Nothing;
    if (!m_discovering && !m_activity.stage.isEmpty())
        m_worker.cancel();
    m_awaitingReply = false;
    setActivity({});
    if (!m_summary.trace && m_summary.isLegal())
        showLayout(tr("Cancelled. Press Run to launch it."));
}

void Session::takeKernel(const Kernel &kernel)
{
    if (!m_awaitingReply)
        return;
    m_failure.reset();
    m_kernel = kernel;
    m_kernelSource = m_document.setup().source;
    m_summary.kernelName = kernel.name;
    m_summary.resources = kernel.resources;
    if (m_summary.isLegal() && (m_pictureIsCurrent || m_summary.launch != m_picture.launch()))
        showLayout(tr("Running…"));
    else
        showLastRun();
}

void Session::takeTrace(const Summary &summary)
{
    if (!m_awaitingReply)
        return;
    m_summary = summary;
    m_summary.findings = remarks();
    m_lastRun = summary;
    show(m_summary);
}

void Session::takeDiscovery(const std::optional<Error> &error)
{
    // Another computer is tried again at the next launch.
    m_knowsGpus = !error || !catalog::isRemote(m_document.setup().deviceId);
    if (!m_knowsGpus) {
        m_failure = error;
        m_wantedSweep.reset();
        setActivity({});
        showLastRun();
        return;
    }
    if (error)
        m_gpus.whyNone = error->message;
    if (m_afterDiscovery == AfterDiscovery::Run || m_launchIsDue ||
        (m_afterDiscovery == AfterDiscovery::RunOnGpu && !m_gpus.devices.empty())) {
        auto waiting = std::move(m_wantedSweep);
        followDocument();
        m_wantedSweep = std::move(waiting);
    }
    announce();
}

void Session::takeOutcome(const std::optional<Error> &error)
{
    if (std::exchange(m_discovering, false)) {
        takeDiscovery(error);
        return;
    }
    if (!std::exchange(m_awaitingReply, false))
        return;
    setActivity({});
    if (!error || error->kind == Failure::Illegal)
        return;
    if (error->leavesLayout() && m_summary.isLegal()) {
        showLayout(qs(error->message));
        return;
    }
    m_failure = error;
    showLastRun();
}

void Session::setActivity(const Activity &activity)
{
    m_activity = activity;
    emit activityChanged();
}

QString Session::limitation() const
{
    if (!m_hasToolkit)
        return tr("Built without the CUDA Toolkit: no GPU is used and your own kernels cannot be compiled.");
    return qs(m_gpus.whyNone);
}

} // namespace gridscope
