#include "gpu/emulate/core.h"

#include "gpu/model/format.h"
#include "gpu/model/occupancy.h"

namespace gridscope::emulate {

Core::Core(const Job &job, const Program &program, std::deque<Region> &regions, const Watchlist &watchlist)
    : job(job), program(program), regions(regions), watchlist(watchlist), constants(program.constants.data()),
      threadIndices(job.setup.launch.blockWarps()), shared(program.sharedBytes), races(program),
      cachedSectors(cacheSectors, {0, UINT64_MAX}),
      blocksInFirstWave(job.device.sms *
                        occupancyOf(job.setup.launch, job.device, job.kernel.resources).blocksPerSm),
      tally(program)
{
    const Launch &launch = job.setup.launch;
    for (int thread = 0; thread < launch.blockThreads(); ++thread)
        for (int axis = 0; axis < 3; ++axis)
            threadIndices[thread / lanesPerWarp][axis][thread % lanesPerWarp] =
                launch.block.unflatten(thread)[axis];
}

void Core::enter(Path &chosen)
{
    path = &chosen;
    registers = warp->registers.data() + chosen.frame.firstRegister;
}

} // namespace gridscope::emulate
