#pragma once

#include "gpu/capture/records.h"

#include <chrono>

namespace gridscope::runtime {

// When things would happen beside a real device, in microseconds. The host's own code takes the time that it
// really takes; what this library does takes none but what the model gives it.
class Timeline {
public:
    struct Span {
        double startUs = 0;
        double endUs = 0;
    };

    explicit Timeline(const Device &device) : m_device(device) {}

    double hostUs() const { return m_hostUs; }
    void enterCall();
    void leaveCall() { m_left = Clock::now(); }
    void waitUntil(double us) { m_hostUs = std::max(m_hostUs, us); }

    // `share` is the part of the SMs that it fills: kernels overlap as far as they leave each other room.
    Span kernel(double readyUs, double durationUs, double share);
    Span copy(double readyUs, uint64_t bytes, recorded::Direction direction, bool isPageable);
    Span fill(double readyUs, uint64_t bytes);

private:
    using Clock = std::chrono::steady_clock;

    const Device &m_device;
    Clock::time_point m_left = Clock::now();
    double m_hostUs = 0;
    double m_smsFreeUs = 0;
    double m_toDeviceFreeUs = 0;
    double m_toHostFreeUs = 0;
};

} // namespace gridscope::runtime
