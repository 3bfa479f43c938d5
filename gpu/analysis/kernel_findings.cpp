#include "gpu/analysis/kernel_findings.h"

#include "gpu/analysis/blame.h"
#include "gpu/analysis/bounds_findings.h"
#include "gpu/model/format.h"

#include <algorithm>

namespace gridscope {

namespace {

bool isAllButABorder(uint64_t elements, Dim3 shape)
{
    constexpr int widest = 8;
    for (int width = 1; width <= widest; ++width) {
        for (int axis = 0, rank = shape.rank(); axis < rank; ++axis)
            shape[axis] -= std::min<uint64_t>(shape[axis], 2);
        if (shape.volume() == elements)
            return elements > 0;
    }
    return false;
}

class Diagnosis {
public:
    explicit Diagnosis(const Trace &trace)
        : m_trace(trace), m_launch(trace.setup.launch), m_behaviour(*trace.behaviour)
    {
    }

    Findings findings() const
    {
        Findings all;

        for (const Incident &incident : distinctIncidents()) {
            constexpr std::array explainers{&Diagnosis::outOfBounds, &Diagnosis::clash,
                                            &Diagnosis::partialBarrier, &Diagnosis::sharedRace,
                                            &Diagnosis::gap};
            if (auto finding = (this->*explainers.at(incident.kind))(incident)) {
                finding->spoilsResults = finding->severity > Severity::Note;
                all.push_back(*finding);
            }
        }
        for (const Space space : {Space::Global, Space::Shared})
            for (const AccessKind kind : {AccessKind::Load, AccessKind::Store})
                if (const auto finding = waste(space, kind))
                    all.push_back(*finding);
        if (const auto finding = unusedSize())
            all.push_back(*finding);
        if (const auto finding = unsetVariablesNote(m_trace))
            all.push_back(*finding);
        for (Finding &finding : all) {
            finding.place = {m_trace.setup.source.fileName, finding.example ? finding.example->line : 0};
            finding.launch = m_trace.launchNumber;
        }
        return all;
    }

private:
    // One thread that overruns several buffers on one line has made one mistake, and its write shows it best.
    std::vector<Incident> distinctIncidents() const
    {
        std::vector<Incident> all = m_behaviour.incidents;
        std::ranges::stable_sort(all, {}, [](const Incident &incident) {
            return std::pair(incident.kind, incident.touch.kind == AccessKind::Load);
        });
        std::vector<Incident> distinct;
        for (const Incident &incident : all) {
            const auto same = std::ranges::find_if(distinct, [&](const Incident &known) {
                return incident.kind == Incident::OutOfBounds &&
                       known.touch.thread == incident.touch.thread && known.touch.line == incident.touch.line;
            });
            if (same == distinct.end())
                distinct.push_back(incident);
            else
                same->count += incident.count;
        }
        return distinct;
    }

    std::string who(const Touch &touch) const { return formatThread(touch.thread, m_launch); }

    bool isContested(const std::string &buffer) const
    {
        return std::ranges::any_of(m_behaviour.incidents, [&](const Incident &incident) {
            return incident.kind == Incident::Clash && incident.count > 1 &&
                   incident.touch.element.buffer == buffer;
        });
    }

    std::optional<Finding> outOfBounds(const Incident &incident) const
    {
        return boundsFinding(incident, m_trace);
    }

    std::optional<Finding> gap(const Incident &incident) const
    {
        const Element &first = incident.other.element;
        const Argument *buffer = bufferNamed(m_trace.arguments, first.buffer);
        if (!buffer)
            return {};
        const uint64_t used = buffer->elements - incident.count;
        const bool isAtTheEnd = uint64_t(first.index) == used;
        // A result for each block or warp, in a buffer that we made longer than it needs to be.
        const bool isPerGroup = used <= 1 || used == m_launch.blocks() || used == m_launch.warps();
        if (buffer->lengthIsGuessed && isAtTheEnd && isPerGroup && used != m_launch.threads() &&
            !isContested(first.buffer))
            return {};
        Finding finding{Severity::Warning,
                        say("{} of the {} of {} {} never written. The first is {}[{}]",
                            grouped(incident.count), counted(buffer->elements, "element"), first.buffer,
                            incident.count == 1 ? say("is") : say("are"), first.buffer, first.index)};
        finding.message += incident.touch.name.empty()
                               ? say("; {} is written on {}.", first.buffer, formatLine(incident.touch.line))
                               : say("; on {}, {} writes {}.", formatLine(incident.touch.line),
                                     who(incident.touch), incident.touch.name);
        finding.example = exampleOf(incident.touch, Example::Elements, m_launch);
        finding.example->element = first;

        const Dim3 threads = m_launch.extent();
        const Dim3 shape = threads.rank() == 1 ? Dim3{buffer->elements} : buffer->shape;
        const Dim3 covered{std::min(threads.x, shape.x), std::min(threads.y, shape.y),
                           std::min(threads.z, shape.z)};
        if (first.index == 0 && uint64_t(incident.farthest) + 1 == buffer->elements &&
            isAllButABorder(used, buffer->shape)) {
            finding.severity = Severity::Note;
            finding.fix = say("They look like a border, which a stencil may mean to leave.");
        } else if (isContested(first.buffer)) {
            finding.fix = say("Likely cause: the same index that sends several threads to one element.");
        } else if (looksSwapped(*buffer, m_launch) &&
                   used == std::min(threads.y, shape.x) * std::min(threads.x, shape.y)) {
            finding.fix = say("Likely cause: x and y are swapped, in the index or in the grid.");
        } else if (covered.volume() == used) {
            finding.fixedLaunch = m_launch;
            finding.fixedLaunch->grid = gridCovering(shape, m_launch.block);
            finding.fix =
                say("Likely cause: the grid is too small, as when its size is rounded down. Round up: ") +
                formatLaunch(*finding.fixedLaunch);
        } else if (threads.rank() == 1) {
            finding.fix = isAtTheEnd
                              ? say("Likely cause: the grid or a bound stops too soon, or the buffer is "
                                    "longer than the result.")
                              : say("Likely cause: the index skips elements, as when gridDim stands for "
                                    "blockDim.");
        } else {
            finding.fix = twoDimensionalCause(*buffer, m_launch);
        }
        return finding;
    }

    std::optional<Finding> clash(const Incident &incident) const
    {
        const Touch &touch = incident.touch;
        Finding finding{
            Severity::Warning,
            say("{} of {} {} written by several threads. On {}, {} writes {}; so does {}{}.",
                counted(incident.count, "element"), touch.element.buffer,
                incident.count == 1 ? say("is") : say("are"), formatLine(touch.line), who(touch), touch.name,
                who(incident.other),
                incident.other.line == touch.line ? "" : say(", on {}", formatLine(incident.other.line)))};
        finding.example = exampleOf(touch, Example::Elements, m_launch);
        finding.kind = FindingKind::Race;
        finding.otherLine = incident.other.line;
        const Selection one = Selection::ofThread(touch.thread, m_launch);
        const Selection other = Selection::ofThread(incident.other.thread, m_launch);
        const auto use = std::ranges::find(m_behaviour.buffers, touch.element.buffer, &BufferUse::name);
        const bool isRead = use != m_behaviour.buffers.end() && use->read.byMany > 0;
        const bool isOneResult = incident.count == 1;
        if (!isOneResult && one.thread.x == other.thread.x && one.block.x == other.block.x) {
            finding.fix =
                say("Likely cause: a 1D index in a 2D or 3D launch. These threads differ only in y or "
                    "z, and get the same index.");
        } else if (!isOneResult && one.thread == other.thread) {
            finding.fix =
                say("Likely cause: the index leaves out blockIdx, so every block does the same work.");
        } else if (!isOneResult && m_launch.extent().rank() > 1) {
            finding.fix =
                say("Likely cause: rows overlap, because the row stride is less than the data's width, "
                    "as when blockDim.y stands for it.");
        } else if (incident.valuesAgree && isOneResult && !isRead) {
            finding.severity = Severity::Note;
            finding.fix = say(
                "Here they write the same value, which is harmless for a flag. To add up, use atomicAdd.");
        } else {
            finding.fix = say("Likely cause: threads share an index, and which one wins is not defined. Give "
                              "each its own element, or use an atomic.");
        }
        return finding;
    }

    std::optional<Finding> sharedRace(const Incident &incident) const
    {
        const Touch &earlier = incident.other;
        const Touch &later = incident.touch;
        const bool inOneWarp = earlier.thread % m_launch.blockThreads() / lanesPerWarp ==
                               later.thread % m_launch.blockThreads() / lanesPerWarp;
        Finding finding{
            Severity::Warning,
            say("A race on shared memory: on {}, {} {} {}, and on {}, {} {} it, with no barrier between.",
                formatLine(earlier.line), who(earlier), accessVerb(earlier.kind), earlier.name,
                formatLine(later.line), who(later), accessVerb(later.kind))};
        finding.fix =
            earlier.kind == AccessKind::Store && later.kind == AccessKind::Store && earlier.line == later.line
                ? say("Likely cause: threads share an index. Give each its own element, or use an atomic.")
                : say("Likely cause: a missing __syncthreads() between the two{}.",
                      inOneWarp ? say(". Within a warp, __syncwarp() is enough") : "");
        finding.example = exampleOf(later, Example::Elements, m_launch);
        finding.otherLine = earlier.line;
        return finding.as(FindingKind::Race);
    }

    std::optional<Finding> partialBarrier(const Incident &incident) const
    {
        const Touch &absent = incident.other;
        Finding finding{
            Severity::Warning,
            say("Only part of a block reaches the barrier on {}: {} waits there, but {} {}.",
                formatLine(incident.touch.line), who(incident.touch), who(absent),
                absent.line ? say("waits at the one on {}", formatLine(absent.line)) : say("has exited")),
            say("Likely cause: __syncthreads() inside a branch, or after an early return. Put it where every "
                "thread of the block passes.")};
        finding.example = exampleOf(incident.touch, Example::Lines, m_launch);
        finding.otherLine = absent.line;
        return finding.as(FindingKind::Barrier);
    }

    // A size is the launch's own by default, and then a missing check does no harm.
    std::optional<Finding> unusedSize() const
    {
        const Kernel &kernel = m_trace.kernel;
        for (size_t field = 0; const Parameter &parameter : kernel.parameters) {
            const std::string &name = parameter.name;
            const bool isUsed = kernel.ptx.find(fmt::format("[{}_param_{}", kernel.symbol,
                                                            declaredPosition(kernel.parameters, field++))) !=
                                std::string::npos;
            const auto formula = kernel.defaults.find(name);
            if (!isUsed && formula != kernel.defaults.end() && formula->second.starts_with("threads") &&
                m_behaviour.outOfBounds() == 0 && !m_behaviour.buffers.empty())
                return Finding{Severity::Note,
                               say("The kernel never uses {}, so it may lack a bounds check.", name),
                               say("To see, give {} a value that is less than the threads.", name)};
        }
        return {};
    }

    // Of the line that wastes most.
    std::optional<Finding> waste(Space space, AccessKind kind) const
    {
        const auto excess = [&](const AccessUse &use) {
            const bool counts = use.space == space && use.kind == kind && use.wasteful.size() == 2 &&
                                use.traffic.isWasteful(space);
            return counts ? use.traffic.transfers - use.traffic.leastTransfers : 0;
        };
        const auto worst = std::ranges::max_element(m_behaviour.accesses, {}, excess);
        if (worst == m_behaviour.accesses.end() || excess(*worst) == 0)
            return {};
        const auto each = [&](uint64_t transfers) {
            return formatDecimal(double(transfers) / double(worst->traffic.requests));
        };
        const Touch &one = worst->wasteful[0];
        const Touch &other = worst->wasteful[1];
        const bool isShared = space == Space::Shared;
        Finding finding{
            Severity::Warning,
            say("{} on {}: a warp's {} takes {} {}, where {} would do. For one, {} {} {}, and {} {}{}.",
                isShared ? say("Bank conflicts") : say("Scattered access"), formatLine(worst->line),
                kind == AccessKind::Load ? say("load") : say("store"), each(worst->traffic.transfers),
                isShared ? say("wavefronts") : say("sectors"), each(worst->traffic.leastTransfers), who(one),
                accessVerb(kind), one.name,
                say("thread {}",
                    formatIndex(Selection::ofThread(other.thread, m_launch).thread, m_launch.block.rank())),
                other.name, isShared ? say(", in the same bank") : ""),
            isShared
                ? say("Likely cause: a stride that shares a factor with 32. Pad each row by one element, or "
                      "let neighbouring lanes use neighbouring words.")
                : say("Likely cause: threadIdx.x is not the index that runs fastest. Let neighbouring lanes "
                      "use neighbouring elements.")};
        finding.example = exampleOf(one, Example::Access, m_launch);
        return finding;
    }

    const Trace &m_trace;
    const Launch &m_launch;
    const Behaviour &m_behaviour;
};

} // namespace

Findings kernelFindings(const Trace &trace)
{
    return Diagnosis(trace).findings();
}

} // namespace gridscope
