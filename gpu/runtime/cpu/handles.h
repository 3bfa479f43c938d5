#pragma once

#include <driver_types.h>

#include <cstdint>
#include <map>
#include <memory>

namespace gridscope::runtime {

// Thrown to end a call with that error.
struct Refusal {
    cudaError_t error;
};

inline void require(bool holds, cudaError_t error = cudaErrorInvalidValue)
{
    if (!holds)
        throw Refusal{error};
}

// Where a call puts a result.
template <class T>
T &out(T *place)
{
    require(place);
    return *place;
}

inline uint64_t addressOf(const void *pointer)
{
    return reinterpret_cast<uint64_t>(pointer);
}

template <class Pointer = void *>
Pointer pointerTo(uint64_t address)
{
    return reinterpret_cast<Pointer>(address); // NOLINT(performance-no-int-to-ptr)
}

// Objects that a program knows by handles. No handle is given twice, so a stale one is refused.
template <class Handle, class T>
class Handles {
public:
    Handle add(T object) { return add(std::make_shared<T>(std::move(object))); }
    Handle add(std::shared_ptr<T> object)
    {
        const auto handle = pointerTo<Handle>(m_next += 16);
        m_objects.emplace(handle, std::move(object));
        return handle;
    }
    const std::shared_ptr<T> &at(Handle handle) const
    {
        const auto found = m_objects.find(handle);
        require(found != m_objects.end(), cudaErrorInvalidResourceHandle);
        return found->second;
    }
    void remove(Handle handle) { require(m_objects.erase(handle), cudaErrorInvalidResourceHandle); }
    void clear() { m_objects.clear(); }

private:
    uint64_t m_next = 0x1000;
    std::map<Handle, std::shared_ptr<T>> m_objects;
};

} // namespace gridscope::runtime
