#include "gpu/emulate/memory/request.h"
#include "gpu/model/format.h"

namespace gridscope::emulate {

WarpAccess Request::describe(Mask lanes) const
{
    const Zone zone = m_core.zoneAt(m_addresses[std::countr_zero(lanes)]);
    const Region *region = zone.region;
    const Space space = zone.space;
    WarpAccess access{m_core.warp->index,
                      m_op.line,
                      lanes,
                      m_access.kind,
                      space,
                      region          ? region->name
                      : zone.isWild() ? "no buffer"
                                      : spaceName(space) + std::string(" memory"),
                      region                   ? region->elementBytes
                      : space == Space::Shared ? bankBytes
                                               : 0,
                      m_access.bytes()};
    forEachLane(lanes, [&](int lane) { access.offsets.push_back(int64_t(m_addresses[lane] - zone.base)); });
    return access;
}

Touch Request::touchOf(int lane) const
{
    const WarpAccess access = describe(Mask{1} << lane);
    const int64_t offset = access.offsets[0];
    return {m_core.threadOf(lane),
            m_op.line,
            m_access.kind,
            {access.target, elementAt(offset, std::max(access.elementBytes, 1))},
            access.space == Space::Shared ? formatShared(m_core.program.sharedVariables, offset)
                                          : formatElement(access.target, access.elementBytes, offset)};
}

// Equal for equal stores.
uint64_t Request::storedBy(int lane) const
{
    uint64_t digest = 0;
    for (int component = 0; m_access.kind == AccessKind::Store && component < m_access.components;
         ++component)
        digest = std::rotl(digest, 13) * 31 +
                 (m_core.in(m_op.in[1 + component])[lane] << (64 - 8 * m_access.componentBytes));
    return digest;
}

void Request::record(Mask lanes, int transfers) const
{
    while (lanes) {
        const Zone zone = m_core.zoneAt(m_addresses[std::countr_zero(lanes)]);
        WarpAccess access = describe(
            zone.isWild()
                ? lanesWhere(lanes, [&](int lane) { return m_core.zoneAt(m_addresses[lane]).isWild(); })
                : lanesIn(zone, lanes));
        access.transfers = transfers;
        access.strays = access.lanes & m_strays;
        lanes &= ~access.lanes;
        m_core.recorder->noteAccess(m_core, std::move(access));
    }
}

void Request::strayed(int lane)
{
    m_places[lane] = m_nowhere.data();
    m_strays |= Mask{1} << lane;
    const uint64_t address = m_addresses[lane];
    const Zone zone = m_core.zoneAt(address);
    const Region *region = zone.region;
    const bool isShared = zone.space == Space::Shared;
    const int elementBytes = isShared ? bankBytes : region ? region->elementBytes : 0;
    const int64_t element =
        elementAt(int64_t(address - zone.base) + m_access.bytes() - 1, std::max(elementBytes, 1));

    Evidence &evidence = m_core.tally.evidence;
    const auto [entry, isFirst] =
        evidence.incidents.try_emplace({Incident::OutOfBounds, region || isShared ? zone.base : 0});
    Incident &incident = entry->second;
    if (isFirst) {
        incident.touch = touchOf(lane);
        const std::optional<int> freed = region ? region->allocation.freedOnLine : std::nullopt;
        incident.other.line = freed.value_or(0);
        incident.target = freed                    ? Incident::FreedAllocation
                          : !zone.isWild()         ? Incident::Allocation
                          : isHostAddress(address) ? Incident::HostMemory
                                                   : Incident::Nothing;
    }
    incident.farthest = isFirst ? element : std::max(incident.farthest, element);
    ++incident.count;
    if (m_core.watchlist.keepsStrays && elementBytes > 0)
        evidence.noteStray({region ? region->name : sharedName, element}, m_access.kind != AccessKind::Load,
                           uint32_t(m_core.threadOf(lane)));

    if (m_core.tally.firstOutOfBounds.empty())
        m_core.tally.firstOutOfBounds[m_core.block] =
            fmt::format("On {}, {} {} {}{}.", formatLine(m_op.line), m_core.threadName(lane),
                        accessVerb(m_access.kind), incident.touch.name,
                        region     ? ", which has " + counted(region->bytes / std::max(elementBytes, 1),
                                                          elementBytes ? "element" : "byte")
                        : isShared ? ", and the block has " + counted(m_core.shared.size(), "shared byte")
                                   : "");
}

void Request::watchElements(const Region &region, Mask lanes)
{
    const Watchlist &watchlist = m_core.watchlist;
    const auto watched = watchlist.elements.find(region.name);
    if (watched == watchlist.elements.end() || region.elementBytes == 0 ||
        (watchlist.forClashes && m_access.kind != AccessKind::Store))
        return;
    forEachLane(lanes, [&](int lane) {
        const auto offset = int64_t(m_addresses[lane] - region.allocation.address);
        const int64_t last = elementAt(offset + m_access.bytes() - 1, region.elementBytes);
        for (auto element = watched->second.lower_bound(elementAt(offset, region.elementBytes));
             element != watched->second.end() && *element <= last; ++element) {
            Visit visit{m_core.threadOf(lane), 0, m_op.line, m_access.kind};
            if (watchlist.forClashes) {
                visit.barriers = m_core.barriersPassed;
                visit.value = storedBy(lane);
                visit.offset = offset;
            }
            m_core.tally.evidence.noteVisit({region.name, *element}, visit);
        }
    });
}

void Request::watchForRace(Mask lanes)
{
    auto &incidents = m_core.tally.evidence.incidents;
    const auto warpOf = [&](const Touch &touch) {
        return (touch.thread - m_core.threads.first) / lanesPerWarp;
    };
    // A race between warps makes the better example, so the rest of the block is searched for one.
    const auto known = incidents.find({Incident::SharedRace, 0});
    if (m_core.program.hasLocks ||
        (known != incidents.end() && (known->second.touch.thread < m_core.threads.first ||
                                      warpOf(known->second.touch) != warpOf(known->second.other))))
        return;
    bool isSettled = false;
    forEachLane(lanes, [&](int lane) {
        const RaceWatch::Use use{m_core.phase, m_core.warp->collectives,
                                 m_core.warp->index * lanesPerWarp + lane, &m_op};
        if (const auto earlier =
                m_core.races.note(use, m_addresses[lane] - baseOf(SharedWindow), storedBy(lane))) {
            Incident race{Incident::SharedRace, touchOf(lane), touchOf(lane)};
            race.other.thread = m_core.threads.first + earlier->thread;
            race.other.line = earlier->op->line;
            race.other.kind = earlier->op->access.kind;
            if (warpOf(race.touch) == warpOf(race.other))
                incidents.try_emplace({Incident::SharedRace, 0}, race);
            else if (!std::exchange(isSettled, true))
                incidents.insert_or_assign({Incident::SharedRace, 0}, race);
        }
    });
}

// The example is two neighbouring lanes that are far apart, or two lanes with different words of one bank.
void Request::noteWaste(Space space, Mask lanes)
{
    auto &wasteful = m_core.tally.evidence.wasteful;
    if (m_access.kind == AccessKind::Atomic || wasteful.contains({m_access.site, space}))
        return;
    const auto apart = [&](int a, int b) { return std::abs(int64_t(m_addresses[a] - m_addresses[b])); };
    std::pair pair(std::countr_zero(lanes), std::countr_zero(lanes));
    int previous = pair.first;
    forEachLane(lanes, [&](int lane) {
        if (space == Space::Global && pair.first == pair.second && apart(previous, lane) > m_access.bytes())
            pair = {previous, lane};
        forEachLane(space == Space::Shared ? lanes : 0, [&](int other) {
            const int64_t words = int64_t(m_addresses[other] / bankBytes - m_addresses[lane] / bankBytes);
            if (pair.first == pair.second && words != 0 && words % sharedBanks == 0)
                pair = {lane, other};
        });
        previous = lane;
    });
    wasteful[{m_access.site, space}] = {touchOf(pair.first), touchOf(pair.second)};
}

} // namespace gridscope::emulate
