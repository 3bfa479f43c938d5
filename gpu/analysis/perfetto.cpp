#include "gpu/analysis/perfetto.h"

#include "gpu/model/format.h"
#include "gpu/model/limits.h"
#include <nlohmann/json.hpp>

namespace gridscope {
namespace {

using Event = nlohmann::ordered_json;

constexpr int tracksPerSm = 10'000;
constexpr int firstWarpTrack = 1000;

class EventWriter {
public:
    explicit EventWriter(const std::function<void(std::string_view)> &write) : m_write(write) {}

    void add(const Event &event)
    {
        m_write(std::exchange(m_isFirst, false) ? "\n" : ",\n");
        m_write(event.dump(-1, ' ', false, Event::error_handler_t::replace));
    }

    void name(const char *what, int process, int track, const std::string &text)
    {
        add({{"ph", "M"}, {"name", what}, {"pid", process}, {"tid", track}, {"args", {{"name", text}}}});
    }

private:
    const std::function<void(std::string_view)> &m_write;
    bool m_isFirst = true;
};

struct Slice {
    TimeSpan span;
    uint64_t block;
    int warp; // -1 for the whole block
};

// Slices of one track must not overlap, so each goes to the first track that is free.
void writeTracks(EventWriter &events, std::vector<Slice> slices, const Launch &launch, int process,
                 bool ofWarps)
{
    std::ranges::stable_sort(slices, {}, [](const Slice &slice) { return slice.span.startNs; });
    std::vector<int64_t> freeFrom;
    for (const auto &[span, block, warp] : slices) {
        const int64_t start = std::llround(std::max(0.0, span.startNs));
        const int64_t end = std::max<int64_t>(start + 1, std::llround(span.endNs));
        const auto free = size_t(std::ranges::find_if(freeFrom, [=](int64_t from) { return from < start; }) -
                                 freeFrom.begin());
        const int track = process * tracksPerSm + (ofWarps ? firstWarpTrack : 1) + int(free);
        if (free == freeFrom.size()) {
            freeFrom.emplace_back();
            events.name("thread_name", process, track, ofWarps ? "warps" : "blocks");
        }
        freeFrom[free] = end;
        const std::string name = "block " + formatIndex(launch.grid.unflatten(block), launch.grid.rank());
        events.add({{"ph", "X"},
                    {"cat", ofWarps ? "warp" : "block"},
                    {"name", ofWarps ? fmt::format("warp {} of {}", warp, name) : name},
                    {"pid", process},
                    {"tid", track},
                    {"ts", double(start) / 1000},
                    {"dur", double(end - start) / 1000}});
    }
}

} // namespace

void writePerfetto(const Summary &summary, const std::function<void(std::string_view)> &write)
{
    const ScheduleIndex &index = *summary.index;
    const char *source = keyOf(index.schedule().origin);
    std::vector<std::vector<Slice>> blocksOn(index.sms().size());
    for (uint64_t block = 0; const BlockSpan &span : index.blocks())
        blocksOn[span.sm].push_back({TimeSpan(span), block++, -1});

    write(fmt::format(R"({{"displayTimeUnit":"ns","otherData":{{"source":"{}"}},"traceEvents":[)", source));
    EventWriter events(write);
    events.name("process_name", 1, 1, summary.trace->provenance());
    events.add({{"ph", "X"},
                {"cat", "launch"},
                {"name", summary.kernelName + formatLaunch(summary.launch)},
                {"pid", 1},
                {"tid", 1},
                {"ts", 0},
                {"dur", std::ceil(index.spanNs()) / 1000}});
    for (int sm = 0; sm < std::ssize(blocksOn); ++sm) {
        if (blocksOn[sm].empty())
            continue;
        const int process = sm + 2;
        events.name("process_name", process, process * tracksPerSm + 1,
                    fmt::format("SM {:03} ({})", sm, source));
        writeTracks(events, blocksOn[sm], summary.launch, process, false);
        if (summary.launch.warps() > limits::perfettoWarps)
            continue;
        std::vector<Slice> warps;
        for (const Slice &block : blocksOn[sm])
            for (int warp = 0; const TimeSpan &span : index.warpSpans(block.block))
                warps.push_back({span, block.block, warp++});
        writeTracks(events, warps, summary.launch, process, true);
    }
    write("\n]}\n");
}

} // namespace gridscope
