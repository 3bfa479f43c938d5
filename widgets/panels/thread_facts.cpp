#include "widgets/panels/thread_facts.h"

#include "gpu/model/format.h"
#include "widgets/scene/element_words.h"

#include <bit>
#include <fmt/format.h>

namespace gridscope {

namespace {

void addIndexFormulas(const Picture &picture, std::vector<Fact> &facts)
{
    const Launch &launch = picture.launch();
    const auto [block, thread] = picture.selection;
    const int linear = picture.thread();
    const int rank = std::max(launch.grid.rank(), launch.block.rank());
    if (launch.block.rank() > 1)
        facts.push_back({say("in its block"), picture.linearThreadSum().toStdString()});
    facts.push_back({say("warp, lane"), fmt::format("{0} / 32 = {1},  {0} % 32 = {2}", linear, picture.warp(),
                                                    linear % lanesPerWarp)});
    facts.push_back({"blockIdx × blockDim + threadIdx", ""});
    for (int axis = 0; axis < rank; ++axis)
        facts.push_back(
            {say("global {}", "xyz"[axis]),
             fmt::format("{} × {} + {} = {}", grouped(block[axis]), launch.block[axis], thread[axis],
                         grouped(block[axis] * launch.block[axis] + thread[axis]))});
    if (rank > 1)
        facts.push_back(
            {say("flattened"), fmt::format("{} × {} + {} = {}", grouped(picture.block()),
                                           launch.blockThreads(), linear, grouped(picture.globalIndex()))});
}

void addSchedule(const Picture &picture, std::vector<Fact> &facts)
{
    const LaneRun &run = picture.index()->runOf(picture.block(), picture.thread());
    const TimeSpan span = picture.index()->spanOf(run);
    const bool measured = picture.summary.trace->isMeasured();
    if (picture.index()->schedule().detail == Detail::Warp)
        facts.push_back({say("detail"), say("its warp's record")});
    facts.push_back({"SM", measured ? say("{}, warp slot {}", uint32_t{run.sm}, uint32_t{run.warpSlot})
                                    : say("{} (illustrative)", uint32_t{run.sm})});
    facts.push_back({say("started at"), formatDuration(std::max(0.0, span.startNs))});
    facts.push_back({say("ran for"), fmt::format("{}, {}", formatDuration(span.durationNs()),
                                                 counted(run.cycles(), "cycle"))});
    if (measured) {
        facts.push_back({say("start clock"), grouped(run.startClock)});
        facts.push_back({say("end clock"), grouped(run.endClock)});
    }
}

void addAccesses(const Picture &picture, std::vector<Fact> &facts)
{
    const BlockDetail &detail = *picture.summary.blockDetail;
    const auto elements = touchedByThread(picture, {Space::Global});
    facts.push_back({say("Executed on the CPU"), ""});
    for (const auto &[kind, list] : elements)
        facts.push_back({accessVerb(kind), list.toStdString()});
    if (elements.empty())
        facts.push_back(
            {say("buffers"), detail.accessesCut ? say("none in its first steps") : say("touches none")});
}

} // namespace

std::vector<Fact> threadFacts(const Picture &picture)
{
    std::vector<Fact> facts{{"threadIdx", formatIndex(picture.selection.thread)},
                            {"blockIdx", formatIndex(picture.selection.block)}};
    addIndexFormulas(picture, facts);
    facts.push_back({picture.provenance().toStdString(), ""});
    if (picture.index())
        addSchedule(picture, facts);
    if (picture.summary.blockDetail)
        addAccesses(picture, facts);
    return facts;
}

} // namespace gridscope
