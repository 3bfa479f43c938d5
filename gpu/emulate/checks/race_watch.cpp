#include "gpu/emulate/checks/race_watch.h"
#include <span>

namespace gridscope::emulate {

RaceWatch::RaceWatch(const Program &program, size_t sharedBytes)
    : m_cellShift(std::countr_zero(unsigned(program.narrowestSharedAccess))),
      m_cells((sharedBytes >> m_cellShift) + 1)
{
}

bool RaceWatch::races(const Use &earlier, const Use &later)
{
    if (earlier.phase != later.phase || earlier.thread == later.thread)
        return false;
    const Access &first = earlier.op->access;
    const Access &second = later.op->access;
    if (first.kind == AccessKind::Atomic && second.kind == AccessKind::Atomic)
        return false;
    // Volatile is how older code relies on a warp's lanes being in step.
    return earlier.thread / lanesPerWarp != later.thread / lanesPerWarp ||
           (earlier.warpPhase == later.warpPhase && !first.isVolatile && !second.isVolatile);
}

std::optional<RaceWatch::Use> RaceWatch::note(const Use &use, uint64_t offset, uint64_t value)
{
    const Access &access = use.op->access;
    for (Cell &cell : std::span(m_cells).subspan(offset >> m_cellShift, access.bytes() >> m_cellShift)) {
        if (access.kind == AccessKind::Load) {
            if (!cell.writersAgree && races(cell.write, use))
                return cell.write;
            if (cell.firstRead.phase != use.phase)
                cell.firstRead = use;
            else if (cell.firstRead.thread != use.thread)
                cell.lastRead = use;
            continue;
        }
        // Threads that all store the same thing can go in any order.
        const bool repeats = access.kind == AccessKind::Store && cell.write.phase == use.phase &&
                             cell.write.op->access.kind == AccessKind::Store && cell.value == value;
        for (const Use *earlier : {&cell.write, &cell.firstRead, &cell.lastRead})
            if (!repeats && races(*earlier, use))
                return *earlier;
        cell.writersAgree = repeats && (cell.writersAgree || cell.write.thread != use.thread);
        cell.write = use;
        cell.value = value;
    }
    return {};
}

} // namespace gridscope::emulate
