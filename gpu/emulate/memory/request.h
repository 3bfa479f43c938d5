#pragma once

#include "gpu/emulate/run/core.h"

namespace gridscope::emulate {

// One warp's load, store or atomic: checks each lane's address, and counts what the hardware would do.
class Request {
public:
    Request(Core &core, const Op &op, Mask lanes);

    // For a lane that is out of bounds, zeros that belong to nobody.
    std::byte *operator[](int lane) const { return m_places[lane]; }
    bool strays(int lane) const { return m_strays >> lane & 1; }

private:
    Mask lanesIn(const Zone &zone, Mask lanes) const;
    void reachWindow(const Zone &zone, Mask lanes);
    void reachRegion(Region &region, Mask lanes);
    void count(Space space, Mask lanes);
    int countSectors(Mask lanes);
    int repeatedAddresses(Mask lanes) const;
    int countWavefronts(Mask lanes) const;

    // In request_examples.cpp: what is kept of a request beyond its counts.
    void strayed(int lane);
    void watchElements(const Region &region, Mask lanes);
    void watchForRace(Mask lanes);
    void noteWaste(Space space, Mask lanes);
    void record(Mask lanes, int transfers) const;
    WarpAccess describe(Mask lanes) const;
    Touch touchOf(int lane) const;
    uint64_t storedBy(int lane) const;

    Core &m_core;
    const Op &m_op;
    const Access &m_access;
    Row m_addresses;
    std::array<std::byte *, lanesPerWarp> m_places;
    Mask m_strays = 0;
    alignas(8) std::array<std::byte, 32> m_nowhere{};
};

} // namespace gridscope::emulate
