#pragma once

#include "gpu/capture/capture.h"

#include <set>
#include <unordered_map>

struct Dwfl;

namespace gridscope::runtime {

// Finds the line of the program's own source that the running thread has come from.
class CallSites {
public:
    explicit CallSites(const recorded::Capture &manifest);

    SourceLine here();

private:
    std::optional<SourceLine> ownLineAt(uint64_t address);
    bool isOwn(const std::string &file, std::string_view function) const;

    std::string m_folder;
    std::set<std::string, std::less<>> m_kernels; // each has a stub of its name on the host
    Dwfl *m_process = nullptr;
    std::unordered_map<uint64_t, std::optional<SourceLine>> m_lines;
};

} // namespace gridscope::runtime
