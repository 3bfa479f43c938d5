#pragma once

#include "gpu/model/job.h"
#include "gpu/worker/channel.h"

#include <chrono>

namespace gridscope {

// Serves requests one at a time, for as long as the process can.
class Worker {
public:
    explicit Worker(Channel &channel) : m_channel(channel) {}
    [[noreturn]] void serve();

private:
    void handle(const protocol::Request &request);
    Kernel compile(const protocol::Request &request);
    Job prepare(const protocol::Request &request, Kernel kernel);
    Job reopen(const protocol::Request &request);
    Job completed(Job job, const protocol::Request &request);
    template <class T>
    T fromGpu(Result<T> result) const;
    void time(const Job &job);
    void measure(const Job &job);
    void predict(const Job &job);
    void report(const std::string &stage, double fraction);
    void reply(const protocol::Message &message) const { m_channel.send(m_request, message); }

    struct Compiled {
        KernelSource source;
        int architecture;
        bool withLines;
        Kernel kernel;
    };

    Channel &m_channel;
    uint32_t m_request = 0;
    std::vector<Compiled> m_compiled;
    std::string m_stage;
    std::chrono::steady_clock::time_point m_reported;
};

} // namespace gridscope
