#pragma once

#include "gpu/io/protocol.h"

#include <functional>

namespace gridscope::program {

// Whoever asked for a program to be run.
struct Client {
    std::function<void(const protocol::Message &)> send;
    std::function<std::optional<std::string>()> takeInput; // without waiting; empty at its end
    std::function<bool()> hasLeft;
};

// Builds the program and runs it, and sends its capture as it is made. A program that does not compile, or
// that fails, is no error here: its capture says so.
Result<void> run(protocol::RunProgram request, const Client &client);

} // namespace gridscope::program
