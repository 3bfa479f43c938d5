#include "gpu/ptx/parameter_use.h"

#include <algorithm>
#include <utility>

namespace gridscope::ptx {

namespace {

// What a register's value comes from.
struct Ancestry {
    std::set<size_t> terms;   // parameters that are added into it
    std::set<size_t> factors; // and that are multiplied
    unsigned axes = 0;
    uint64_t step = 0; // for each threadIdx.x

    void join(const Ancestry &other)
    {
        terms.insert(other.terms.begin(), other.terms.end());
        factors.insert(other.factors.begin(), other.factors.end());
        axes |= other.axes;
        step = std::max(step, other.step);
    }
};

class Tracer {
public:
    explicit Tracer(const Function &kernel) : m_uses(kernel.parameters.size())
    {
        for (size_t position = 0; position < m_uses.size(); ++position)
            m_values[kernel.parameters[position].name].terms = {position};
        for (int axis = 0; axis < 3; ++axis) {
            m_values[std::string("%tid.") + "xyz"[axis]] = {{}, {}, 1U << axis, axis == 0};
            m_values[std::string("%ctaid.") + "xyz"[axis]].axes = 1U << axis;
        }
        // Twice, for what a loop carries back to its start.
        for (int pass = 0; pass < 2; ++pass)
            for (const Instruction &instruction : kernel.instructions)
                follow(instruction);
    }

    const std::vector<ParameterUse> &uses() const { return m_uses; }

private:
    Ancestry operand(const Instruction &instruction, size_t position)
    {
        return position < instruction.operands.size() ? m_values[instruction.operands[position].name]
                                                      : Ancestry{};
    }

    Ancestry product(const Instruction &instruction)
    {
        Ancestry value = operand(instruction, 1);
        value.join(operand(instruction, 2));
        if (instruction.operands.size() > 2 && instruction.operands[2].kind == Operand::Integer) {
            const uint64_t constant = instruction.operands[2].bits;
            value.step *= instruction.opcode == "shl" ? uint64_t{1} << constant % 64 : constant;
        } else {
            value.factors.merge(std::exchange(value.terms, {}));
            value.step = 0;
        }
        return value;
    }

    void noteAccess(const Ancestry &address, bool writes)
    {
        for (const size_t pointer : address.terms) {
            ParameterUse &use = m_uses[pointer];
            (writes ? use.isWritten : use.isRead) = true;
            use.factors.insert(address.factors.begin(), address.factors.end());
            use.bytesPerThread = std::max(use.bytesPerThread, address.step);
        }
    }

    void noteBound(const Ancestry &index, const Ancestry &bound)
    {
        if (bound.axes || bound.terms.size() != 1 || !bound.factors.empty())
            return;
        ParameterUse &use = m_uses[*bound.terms.begin()];
        use.boundedAxes |= index.axes;
        use.boundedStep = std::max(use.boundedStep, index.step);
    }

    void follow(const Instruction &instruction)
    {
        const std::string &opcode = instruction.opcode;
        const bool isParameter = instruction.has("param");
        Ancestry value;
        if (opcode == "st" && isParameter) { // passed to a function, which may do anything with it
            noteAccess(operand(instruction, 1), true);
        } else if (!isParameter &&
                   (opcode == "ld" || opcode == "st" || opcode == "atom" || opcode == "red")) {
            noteAccess(operand(instruction, opcode == "ld" || opcode == "atom"), opcode != "ld");
        } else if (opcode == "setp") {
            noteBound(operand(instruction, 1), operand(instruction, 2));
            noteBound(operand(instruction, 2), operand(instruction, 1));
        } else if (opcode == "mul" || opcode == "mad" || opcode == "shl") {
            value = product(instruction);
            value.join(operand(instruction, 3));
        } else {
            for (size_t position = 1; position < instruction.operands.size(); ++position)
                value.join(operand(instruction, position));
        }
        for (const std::string &name : namesWritten(instruction))
            m_values[name].join(value);
    }

    std::map<std::string, Ancestry> m_values;
    std::vector<ParameterUse> m_uses;
};

} // namespace

std::vector<ParameterUse> parameterUses(const Function &kernel)
{
    return Tracer(kernel).uses();
}

} // namespace gridscope::ptx
