#include "gpu/analysis/tuning.h"

#include "gpu/model/format.h"
#include "gpu/model/limits.h"
#include "gpu/model/validation.h"

#include <cmath>
#include <fmt/format.h>

namespace gridscope {

Launch withBlockShape(const Launch &launch, Dim3 block)
{
    const Dim3 threads = launch.extent();
    // Along an axis that the launch lacks there is nothing to cover, so the block's threads count along x.
    Dim3 covering = block;
    for (const int axis : {1, 2})
        if (threads[axis] == 1) {
            covering.x = uint64_t(std::min<Count>(Count{covering.x} * block[axis], UINT64_MAX));
            covering[axis] = 1;
        }
    return {gridCovering(threads, covering), block, launch.sharedBytes, launch.sharedOptIn};
}

Launch withBlockSize(const Launch &launch, uint64_t threads)
{
    Launch best = withBlockShape(launch, {threads});
    if (launch.block.rank() == 1 || threads > limits::blockThreads)
        return best;
    const auto cost = [&](const Launch &candidate) {
        double unlikeness = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double ratio = std::log2(double(candidate.block[axis]) / double(launch.block[axis]));
            // Narrowing x is the last resort: it is what keeps a warp's accesses together.
            unlikeness += ratio * ratio * (axis == 0 && ratio < 0 ? 4 : 1);
        }
        return hasLegalShape(candidate)
                   ? double(candidate.threads()) / double(launch.threads()) + unlikeness * 1e-5
                   : INFINITY;
    };
    for (uint64_t z = 1; z <= (launch.block.z > 1 ? limits::block.z : 1); ++z)
        for (uint64_t y = 1; threads % z == 0 && y <= (launch.block.y > 1 ? threads / z : 1); ++y)
            if (threads / z % y == 0)
                best = std::ranges::min(best, withBlockShape(launch, {threads / z / y, y, z}), {}, cost);
    return best;
}

Launch withSharedBytes(const Launch &launch, uint64_t bytes, const Resources &resources)
{
    return {launch.grid, launch.block, bytes,
            launch.sharedOptIn || Count{bytes} + resources.staticSharedBytes > limits::sharedWithoutOptIn};
}

std::optional<Raise> nearestRaise(const Launch &launch, const Device &device, const Resources &resources)
{
    const double now = occupancyOf(launch, device, resources).theoretical;
    std::optional<Raise> nearest;
    // Returns whether the change raises occupancy.
    const auto consider = [&](const Launch &changed, int registers, double ratio, const auto &describe) {
        Resources fewer = resources;
        fewer.registers = registers;
        const double occupancy = occupancyOf(changed, device, fewer).theoretical;
        const double distance = std::max(ratio, 1 / ratio) - 1;
        if (occupancy > now && (!nearest || distance < nearest->distance) &&
            validate(changed, device, fewer).empty())
            nearest = {describe(), changed == launch ? std::nullopt : std::optional(changed), registers,
                       occupancy, distance};
        return occupancy > now;
    };
    for (int threads = lanesPerWarp; now < 1 && threads <= limits::blockThreads; threads += lanesPerWarp)
        consider(withBlockSize(launch, threads), resources.registers, double(threads) / launch.blockThreads(),
                 [&] { return say("Use blocks of {} threads", grouped(threads)); });

    // Shared memory is handed out in multiples of 128 bytes, static and dynamic together.
    const uint64_t fixed = resources.staticSharedBytes;
    for (uint64_t total = roundUp<uint64_t>(launch.sharedBytes + fixed, 128);
         now < 1 && total >= fixed + 128;) {
        total -= 128;
        if (consider(withSharedBytes(launch, total - fixed, resources), resources.registers,
                     double(total + 1) / double(launch.sharedBytes + fixed),
                     [&] { return say("Use {} shared bytes", grouped(total - fixed)); }))
            break;
    }

    constexpr int fewestRegisters = 16;
    for (int registers = resources.registers - 1; now < 1 && registers >= fewestRegisters; --registers)
        if (consider(launch, registers, double(registers) / resources.registers,
                     [&] { return say("Cap the registers at {} with __launch_bounds__", registers); }))
            break;
    return nearest;
}

} // namespace gridscope
