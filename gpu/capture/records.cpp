#include "gpu/capture/records.h"

namespace gridscope::recorded {

const Module::Entry *Module::entry(const std::string &symbol) const
{
    const auto found =
        std::ranges::find_if(entries, [&](const Entry &it) { return it.kernel.symbol == symbol; });
    return found == entries.end() ? nullptr : &*found;
}

const char *keyOf(Direction direction)
{
    return std::array<const char *, 5>{nullptr, "host-to-host", "host-to-device", "device-to-host",
                                       "device-to-device"}
        .at(size_t(direction));
}

} // namespace gridscope::recorded
