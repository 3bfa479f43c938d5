#pragma once

#include "app/session/document.h"
#include "app/session/inspector.h"
#include "app/session/run_history.h"
#include "app/session/sweeper.h"
#include "app/session/worker_client.h"
#include "widgets/scene/picture.h"
#include <set>

namespace gridscope {

// Keeps the picture in step with the document: the layout at once, and the rest when the worker has run it.
class Session : public QObject {
    Q_OBJECT

public:
    struct Activity {
        QString stage; // empty when idle
        double fraction = -1;
    };

    explicit Session(const QString &workerCommand = {});

    // One of these begins a session.
    void start(const Document::State &state);
    void start(const Summary &opened, bool rerunOnGpu);

    // Shows a saved trace. Source that is not built in is not compiled or launched until run() is called.
    void open(const Summary &opened);
    // The same kernel, changed: its arguments stay, and so does the need to press Run.
    void editSource(const KernelSource &source, const QObject *field = nullptr);
    void run();
    void cancel();
    void select(const Selection &selection);
    void setColorBy(ColorBy colorBy);
    void setFocus(const Focus &focus);
    // Mapping the buffers executes the launch again, so it is done only while they are looked at.
    void setShowsData(bool shows);
    void setHover(const std::optional<Hover> &hover);
    void setPlayhead(std::optional<double> ns);

    // With no values, over the usual ones. It waits for what is running, and an edit stops it.
    void sweep(Sweep::Over over, const std::vector<Dim3> &values);
    bool isSweeping() const { return m_wantedSweep || m_sweeper.isRunning(); }
    const RunHistory &history() const { return m_history; }
    void recall(int number);
    void togglePin();
    void pin(const std::optional<Summary> &run);

    Document &document() { return m_document; }
    WorkerClient &worker() { return m_worker; }
    const Summary &summary() const { return m_summary; } // of the document, whatever the picture shows
    const std::optional<Kernel> &kernel() const { return m_kernel; }
    const Picture &picture() const { return m_picture; }
    bool pictureIsCurrent() const { return m_pictureIsCurrent; }
    const std::optional<Error> &failure() const { return m_failure; }
    const Activity &activity() const { return m_activity; }
    bool isApproved() const; // the source may be compiled and launched
    void setApproved(const KernelSource &source, bool isApproved);
    const std::vector<Device> &gpus() const { return m_ownGpus; } // this computer's
    // What this computer or this build lacks; empty if nothing.
    QString limitation() const;

signals:
    void changed();
    void pointed(); // only the hover or the playhead has changed
    void activityChanged();
    void approved(); // source that waited for Run

private:
    void followDocument();
    Findings remarks() const;
    void launch();
    void showLayout(const QString &whyNoTiming);
    void showLastRun();
    void show(const Summary &summary);
    void announce();
    void takeKernel(const Kernel &kernel);
    void takeTrace(const Summary &summary);
    void takeDiscovery(const std::optional<Error> &error);
    void takeOutcome(const std::optional<Error> &error);
    void setActivity(const Activity &activity);
    void discoverGpus();
    void adopt(const Summary &run, const Setup &setup);
    void setPictured(const Summary &summary);
    void sweepIfIdle();
    void followSweep();
    std::optional<Kernel> precompiledFor(const Device &device) const;

    Document m_document;
    WorkerClient m_worker;
    Inspector m_inspector;
    Sweeper m_sweeper{m_worker, true};
    std::optional<std::pair<Sweep::Over, std::vector<Dim3>>> m_wantedSweep;
    RunHistory m_history;
    Summary m_summary;
    Picture m_picture;
    std::optional<Summary> m_lastRun;
    std::optional<Kernel> m_kernel;
    KernelSource m_kernelSource;
    std::set<std::string> m_unapproved; // source that came in a trace file
    std::optional<Error> m_failure;
    Activity m_activity;
    protocol::Gpus m_gpus; // where the worker is
    std::vector<Device> m_ownGpus;
    bool m_knowsGpus = false;
    bool m_showsData = false;
    bool m_hasToolkit = true;
    bool m_pictureIsCurrent = true;
    bool m_launchIsDue = false;
    bool m_discovering = false;
    bool m_awaitingReply = false;
    enum class AfterDiscovery { Nothing, RunOnGpu, Run } m_afterDiscovery = AfterDiscovery::Nothing;
};

} // namespace gridscope
