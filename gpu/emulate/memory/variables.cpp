#include "gpu/emulate/memory/variables.h"

#include "gpu/emulate/memory/addresses.h"
#include "gpu/io/digest.h"
#include "gpu/model/format.h"
#include "gpu/model/limits.h"
#include "gpu/model/result.h"

#include <cstring>

namespace gridscope::emulate {

uint64_t addressOfFunction(const std::string &symbol)
{
    return CodeWindow * windowBytes + checksumOf(symbol) % windowBytes;
}

std::vector<const Storage *> loadVariables(const ptx::Module &module, int moduleNumber, Memory &memory)
{
    std::vector<const ptx::Variable *> declared;
    std::vector<const Storage *> loaded;
    for (const ptx::Variable &variable : module.variables) {
        if ((variable.space != "global" && variable.space != "const") ||
            memory.variable(moduleNumber, variable.name))
            continue;
        if (variable.bytes > limits::bufferBytes)
            raise(Failure::TooLarge, "The variable {} is over the limit of {}.", variable.name,
                  formatBytes(limits::bufferBytes));
        declared.push_back(&variable);
        loaded.push_back(&memory.allocate({0, variable.bytes, variable.kind(), variable.name, moduleNumber}));
    }
    // Afterwards, since one may point at another that is declared later.
    for (size_t i = 0; i < loaded.size(); ++i) {
        const ptx::Variable &variable = *declared[i];
        std::byte *data = loaded[i]->at(loaded[i]->allocation.address);
        std::ranges::copy(std::as_bytes(std::span(variable.initial)), data);
        for (const ptx::Variable::Pointer &pointer : variable.pointers) {
            const Storage *pointee = memory.variable(moduleNumber, pointer.target);
            const uint64_t target =
                (pointee ? pointee->allocation.address : addressOfFunction(pointer.target)) + pointer.offset;
            if (pointer.at + sizeof target <= variable.bytes)
                std::memcpy(data + pointer.at, &target, sizeof target);
        }
    }
    return loaded;
}

} // namespace gridscope::emulate
