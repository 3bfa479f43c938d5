#include "gpu/emulate/decode/fusion.h"

#include <algorithm>
#include <set>

namespace gridscope::emulate {

namespace {

bool isFusable(const ptx::Instruction &instruction, std::initializer_list<std::string_view> opcodes)
{
    return std::ranges::find(opcodes, instruction.opcode) != opcodes.end() &&
           instruction.guard.name.empty() && instruction.operands.size() == 3 &&
           instruction.modifiers.size() == 1 &&
           (instruction.modifiers[0] == "f32" || instruction.modifiers[0] == "f64");
}

// The assembler fuses nothing across a branch, and its exact divisions and roots have one inside.
bool hasBranch(const ptx::Instruction &instruction)
{
    static const std::set<std::string> withSlowPath{"div", "rcp", "sqrt"};
    return instruction.opcode == "bra" || instruction.opcode == "call" ||
           (withSlowPath.contains(instruction.opcode) && instruction.has("rn"));
}

} // namespace

void fuseMultiplyAdds(ptx::Function &function)
{
    // A product is fused only if nothing but sums needs it.
    std::set<std::string> neededWhole;
    for (const ptx::Instruction &instruction : function.instructions)
        if (!isFusable(instruction, {"add", "sub"}))
            for (const std::string &name : ptx::namesRead(instruction))
                neededWhole.insert(name);
    const std::set<size_t> labelled = function.labelledPositions();

    std::map<std::string, const ptx::Instruction *> products; // whose factors still hold their values
    for (size_t position = 0; position < function.instructions.size(); ++position) {
        ptx::Instruction &instruction = function.instructions[position];
        if (labelled.contains(position) || hasBranch(instruction))
            products.clear();
        for (size_t side = 1; side <= 2 && isFusable(instruction, {"add", "sub"}); ++side) {
            const auto product = products.find(instruction.operands[side].name);
            if (product == products.end() || product->second->modifiers != instruction.modifiers)
                continue;
            instruction.operands = {instruction.operands[0], product->second->operands[1],
                                    product->second->operands[2], instruction.operands[3 - side]};
            instruction.operands[side == 1 ? 3 : 1].negated = instruction.opcode == "sub";
            instruction.opcode = "fma";
        }
        if (isFusable(instruction, {"mul"}) && !neededWhole.contains(instruction.operands[0].name))
            products[instruction.operands[0].name] = &instruction;
        for (const std::string &name : ptx::namesWritten(instruction))
            std::erase_if(products, [&](const auto &entry) {
                const std::vector<ptx::Operand> &operands = entry.second->operands;
                return operands[1].name == name || operands[2].name == name ||
                       (entry.first == name && entry.second != &instruction);
            });
    }
}

} // namespace gridscope::emulate
