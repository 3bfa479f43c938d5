#include "gpu/analysis/memory_use.h"

#include "gpu/ptx/reader.h"

namespace gridscope {

std::optional<MemoryUse> memoryUseOf(const Trace &trace)
{
    const auto module = ptx::read(trace.kernel.ptx);
    const ptx::Function *entry = module ? module->function(trace.kernel.symbol) : nullptr;
    if (!entry)
        return {};

    MemoryUse use;
    // A file's other kernels, and what only they name, do not count.
    std::set<std::string> named;
    for (std::vector<const ptx::Function *> unread{entry}; !unread.empty();) {
        const ptx::Function &function = *unread.back();
        unread.pop_back();
        for (const ptx::Variable &variable : function.variables)
            use.localBytes += variable.space == "local" ? variable.bytes : 0;
        for (const ptx::Instruction &instruction : function.instructions) {
            use.readsTextures |= instruction.opcode == "tex" || instruction.opcode == "tld4";
            for (const std::string &name : ptx::namesRead(instruction))
                if (const ptx::Function *callee =
                        named.insert(name).second ? module->function(name) : nullptr)
                    unread.push_back(callee);
        }
    }
    for (const ptx::Variable &variable : module->variables)
        if (named.contains(variable.name)) {
            use.constantBytes += variable.space == "const" ? variable.bytes : 0;
            use.globalBytes += variable.space == "global" ? variable.bytes : 0;
        }
    for (const ptx::Variable &parameter : entry->parameters)
        use.parameterBytes += parameter.bytes;
    use.globalBytes += uint64_t(bytesOf(trace.arguments));
    return use;
}

} // namespace gridscope
