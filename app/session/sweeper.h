#pragma once

#include "app/session/worker_client.h"
#include "gpu/analysis/sweep.h"

namespace gridscope {

// Times a sweep's points one after another, on a worker that nothing else is using meanwhile.
class Sweeper : public QObject {
    Q_OBJECT

public:
    explicit Sweeper(WorkerClient &worker, bool dropsStaleArguments = false);

    void start(const Sweep &plan, const std::optional<Kernel> &precompiled);
    // What has been timed so far stays.
    void stop() { m_isRunning = false; }
    void clear()
    {
        m_isRunning = false;
        m_sweep.reset();
    }

    bool isRunning() const { return m_isRunning; }
    const std::shared_ptr<const Sweep> &sweep() const { return m_sweep; }

signals:
    // At the start, and after each point.
    void advanced();

private:
    void requestNext();
    void takeOutcome(const std::optional<Error> &error);

    WorkerClient &m_worker;
    bool m_dropsStaleArguments;
    std::shared_ptr<const Sweep> m_sweep;
    std::optional<Kernel> m_precompiled;
    std::optional<TimeSamples> m_samples;
    bool m_isRunning = false;
};

} // namespace gridscope
