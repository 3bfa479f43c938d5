#pragma once

#include "gpu/model/setup.h"

#include <nvrtc.h>

namespace gridscope::cuda {

void checkNvrtc(nvrtcResult result);
std::pair<int, int> nvrtcRelease();

// One compilation of a source that holds device code alone.
class NvrtcProgram {
public:
    enum Output { Assembled, UnoptimisedPtx };

    explicit NvrtcProgram(const KernelSource &source);
    NvrtcProgram(const NvrtcProgram &) = delete;
    NvrtcProgram &operator=(const NvrtcProgram &) = delete;
    ~NvrtcProgram() { nvrtcDestroyProgram(&m_handle); }

    void want(const std::string &expression);
    bool build(int architecture, Output output = Assembled);

    const char *lowered(const std::string &expression) const;
    std::string log() const { return text(nvrtcGetProgramLogSize, nvrtcGetProgramLog); }
    std::string ptx() const;

private:
    std::string text(decltype(nvrtcGetPTXSize) getSize, decltype(nvrtcGetPTX) get) const;

    nvrtcProgram m_handle = nullptr;
    std::vector<std::string> m_macros;
};

} // namespace gridscope::cuda
