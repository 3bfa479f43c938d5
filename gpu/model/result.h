#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include "gpu/model/wording.h"
#include <stdexcept>
#include <string>

namespace gridscope {

enum class Failure {
    Usage,   // wrong input, or an unreadable file
    Illegal, // CUDA would reject the launch
    Compile,
    Fault, // the kernel or the worker crashed
    Timeout,
    TooLarge,    // legal, but past one of our limits
    Unavailable, // needs a GPU, driver or toolkit that is not there
    Cancelled,
    Guess // it went wrong on input that we made up, which says nothing against the code
};

struct Error {
    Failure kind = Failure::Usage;
    std::string message;
    // Of a fault on the CPU:
    int line = 0;
    std::string cudaError = {};

    // The launch cannot be run here, but is still worth drawing.
    bool leavesLayout() const
    {
        return kind == Failure::TooLarge || kind == Failure::Unavailable || kind == Failure::Guess;
    }
};

template <class T>
using Result = tl::expected<T, Error>;

// Errors leave a folder as a Result. Inside one they are raised, and captured at its boundary.
struct RaisedError : std::runtime_error {
    explicit RaisedError(const Error &error) : std::runtime_error(error.message), error(error) {}
    Error error;
};

template <class... Args>
[[noreturn]] void raise(Failure kind, fmt::format_string<Args...> text, Args &&...args)
{
    throw RaisedError({kind, say(text, std::forward<Args>(args)...)});
}

template <class T>
T orRaise(Result<T> result)
{
    if (!result)
        throw RaisedError(result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class Work>
auto capture(Work &&work) -> Result<decltype(work())>
{
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const RaisedError &raised) {
        return tl::unexpected(raised.error);
    } catch (const std::bad_alloc &) {
        return tl::unexpected(Error{Failure::TooLarge, "This computer has too little memory for that."});
    }
}

} // namespace gridscope
