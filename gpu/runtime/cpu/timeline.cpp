#include "gpu/runtime/cpu/timeline.h"

namespace gridscope::runtime {

namespace {

// Round figures for today's hosts.
constexpr double callUs = 1;
constexpr double copyLatencyUs = 2;
constexpr double pageableGigabytesPerSecond = 10;

double microsecondsFor(uint64_t bytes, double gigabytesPerSecond)
{
    return copyLatencyUs + double(bytes) / gigabytesPerSecond / 1000;
}

Timeline::Span occupy(double &freeUs, double readyUs, double durationUs, double share = 1)
{
    const double startUs = std::max(readyUs, freeUs);
    freeUs = startUs + durationUs * share;
    return {startUs, startUs + durationUs};
}

} // namespace

void Timeline::enterCall()
{
    m_hostUs += callUs + std::chrono::duration<double, std::micro>(Clock::now() - m_left).count();
}

Timeline::Span Timeline::kernel(double readyUs, double durationUs, double share)
{
    return occupy(m_smsFreeUs, readyUs, durationUs, share);
}

Timeline::Span Timeline::copy(double readyUs, uint64_t bytes, recorded::Direction direction, bool isPageable)
{
    using enum recorded::Direction;
    if (direction == DeviceToDevice)
        return fill(readyUs, 2 * bytes);
    const double link = m_device.performance.linkGigabytesPerSecond;
    return occupy(direction == HostToDevice ? m_toDeviceFreeUs : m_toHostFreeUs, readyUs,
                  microsecondsFor(bytes, isPageable ? std::min(link, pageableGigabytesPerSecond) : link));
}

Timeline::Span Timeline::fill(double readyUs, uint64_t bytes)
{
    const Performance &card = m_device.performance;
    return occupy(m_smsFreeUs, readyUs,
                  microsecondsFor(bytes, card.dramGigabytesPerSecond * card.dramEfficiency));
}

} // namespace gridscope::runtime
