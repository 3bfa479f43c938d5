#include "gpu/cuda/context.h"
#include "gpu/cuda/gpu.h"
#include "gpu/cuda/output_capture.h"
#include "gpu/cuda/relocation.h"

namespace gridscope::cuda {

namespace {

class ReplayTarget : public recorded::Target {
public:
    ReplayTarget(const recorded::Capture &excerpt, const Job &model)
        : m_excerpt(excerpt), m_model(model), m_context(Context::enter(model.device)),
          m_ofNumbers(recorded::allocationsOfNumbers(excerpt))
    {
    }

    void allocate(const Allocation &allocation) override
    {
        const bool isVariable = !allocation.symbol.empty() &&
                                size_t(allocation.module) < m_excerpt.modules.size() &&
                                !m_excerpt.modules[allocation.module].ptx.empty();
        std::optional<CUdeviceptr> address =
            isVariable ? moduleOf(allocation.module)->variable(allocation) : std::nullopt;
        if (!address)
            address =
                m_memory
                    .insert_or_assign(allocation.address,
                                      DeviceMemory(m_context.device, allocation.bytes, DeviceMemory::Plain))
                    .first->second.address();
        m_allocations.add(allocation);
        m_there.add(allocation, *address);
        m_back.add({*address, allocation.bytes}, allocation.address);
    }

    void free(uint64_t address) override
    {
        m_back.remove(m_there.moved(address));
        m_there.remove(address);
        m_allocations.free(address, 0);
        m_memory.erase(address);
    }

    void write(uint64_t address, std::span<const std::byte> bytes) override
    {
        std::vector<std::byte> moved(bytes.begin(), bytes.end());
        m_there.applyTo(pointersIn(address, moved));
        CUDA_CALL(cuMemcpyHtoD, m_there.moved(address), moved.data(), moved.size());
    }

    void read(uint64_t address, std::span<std::byte> bytes) override
    {
        CUDA_CALL(cuMemcpyDtoH, bytes.data(), m_there.moved(address), bytes.size());
        m_back.applyTo(pointersIn(address, bytes));
    }

    void launch(const recorded::Launched &launched) override
    {
        m_model.progress("Rebuilding its data", -1);
        const Kernel &described = m_excerpt.entryOf(launched).kernel;
        const LoadedKernel kernel(moduleOf(launched.module), launched.symbol);
        kernel.allowSharedBytes(launched.launch.sharedBytes);
        m_context.stopwatch.hostUs(
            [&] { kernel.launch(launched.launch, m_there.appliedTo(described, launched.parameters)); },
            m_model.setup.timeoutSeconds);
        m_output.take(0);
    }

private:
    // The part of it where any could lie.
    std::span<std::byte> pointersIn(uint64_t address, std::span<std::byte> bytes) const
    {
        const bool hasNone = m_ofNumbers.contains(m_allocations.holding(address)->address);
        return bytes.subspan(hasNone ? bytes.size() : std::min(bytes.size(), -address % sizeof(uint64_t)));
    }

    const std::shared_ptr<const LoadedModule> &moduleOf(int module)
    {
        auto &loaded = m_modules[module];
        return loaded ? loaded : loaded = std::make_shared<LoadedModule>(m_excerpt.modules[module].ptx);
    }

    const recorded::Capture &m_excerpt;
    const Job &m_model;
    Context &m_context;
    OutputCapture m_output;
    std::set<uint64_t> m_ofNumbers;
    recorded::AllocationMap m_allocations;
    std::map<int, std::shared_ptr<const LoadedModule>> m_modules;
    std::map<uint64_t, DeviceMemory> m_memory;
    Relocation m_there;
    Relocation m_back;
};

} // namespace

Result<std::string> flatten(const recorded::Capture &excerpt, const Job &model)
{
    std::shared_ptr<recorded::Target> target;
    Result<std::string> result = capture([&] {
        target = std::make_shared<ReplayTarget>(excerpt, model);
        return recorded::flatten(excerpt, recorded::replay(excerpt, target));
    });
    abandonIfRunning(result, target);
    return result;
}

} // namespace gridscope::cuda
