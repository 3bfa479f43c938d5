#pragma once

#include "gpu/emulate/decode/symbols.h"

#include <set>

namespace gridscope::emulate {

// One function's own names: its registers, and the variables in its frame.
class Scope {
public:
    Scope(const ptx::Function &function, Symbols &symbols, Program &program);

    const ptx::Function &function;
    Symbols &symbols;
    Program &program;

    Slot registerNamed(const std::string &name)
    {
        return m_registers.try_emplace(name, Slot(m_registers.size())).first->second;
    }
    bool isRead(const std::string &name) const { return m_read.contains(name); }
    const FrameSpan *inFrame(const std::string &name) const;
    std::optional<size_t> kernelParameter(const std::string &name) const;
    Routine routine(uint32_t firstSegment) const;

private:
    std::map<std::string, Slot> m_registers;
    std::map<std::string, FrameSpan> m_frame;
    std::set<std::string> m_read;
    uint64_t m_frameBytes = 0;
};

} // namespace gridscope::emulate
