#include "gpu/emulate/symbols.h"

#include "gpu/emulate/addresses.h"
#include "gpu/model/format.h"
#include "gpu/source/outline.h"
#include "gpu/source/types.h"

#include <cstring>
#include <cxxabi.h>
#include <memory>

namespace gridscope::emulate {

namespace {

const ptx::Variable *variableNamed(const std::vector<ptx::Variable> &variables, const std::string &name)
{
    const auto found = std::ranges::find(variables, name, &ptx::Variable::name);
    return found == variables.end() ? nullptr : &*found;
}

std::string sourceName(const std::string &symbol)
{
    const std::unique_ptr<char, decltype(&std::free)> spelled(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
        std::free);
    const std::string name = spelled ? spelled.get() : symbol;
    return name.substr(name.rfind(':') + 1);
}

std::string_view kernelTextOf(const Job &job)
{
    const std::vector<DeclaredKernel> kernels = outlineOf(job.setup.source.text).kernels;
    const DeclaredKernel *kernel = findKernel(kernels, job.kernel.name);
    return kernel ? kernel->text : job.setup.source.text;
}

} // namespace

Symbols::Symbols(const Job &job, const ptx::Module &module, Program &program)
    : m_job(job), m_module(module), m_program(program), m_firstVariableWindow(FirstRegionWindow),
      m_dynamicShared(~Slot(program.constants.size()))
{
    program.constants.emplace_back();
    for (const Argument &argument : job.arguments)
        m_arguments.push_back(argument.parameter.isBuffer ? baseOf(m_firstVariableWindow++) : argument.bits);
    const ptx::Function *kernel = module.function(job.kernel.symbol);
    if (!kernel || !kernel->isDefined || !kernel->isEntry || kernel->parameters.size() != m_arguments.size())
        raise(Failure::Compile, "The PTX has no kernel {} with these parameters.", job.kernel.name);
    m_routines.push_back(kernel);
}

Slot Symbols::constant(uint64_t value)
{
    const auto [entry, isNew] = m_constants.try_emplace(value, ~Slot(m_program.constants.size()));
    if (isNew)
        m_program.constants.emplace_back().fill(value);
    return entry->second;
}

std::optional<Slot> Symbols::address(const std::string &name, const ptx::Function &user)
{
    const ptx::Variable *own = variableNamed(user.variables, name);
    const ptx::Variable *variable = own ? own : variableNamed(m_module.variables, name);
    if (variable && variable->space == "shared" && variable->bytes == 0) {
        m_dynamicVariable = variable;
        return m_dynamicShared;
    }
    const auto value = own ? place(*own) : resolve(name);
    return value ? std::optional(constant(*value)) : std::nullopt;
}

std::optional<uint64_t> Symbols::resolve(const std::string &name)
{
    if (const ptx::Variable *variable = variableNamed(m_module.variables, name))
        return place(*variable);
    const ptx::Function *callee = function(name);
    if (!callee || !callee->isDefined || callee->isEntry)
        return {};
    const size_t position = std::ranges::find(m_routines, callee) - m_routines.begin();
    if (position == m_routines.size())
        m_routines.push_back(callee);
    return baseOf(CodeWindow) + position;
}

uint64_t Symbols::place(const ptx::Variable &variable)
{
    if (const auto found = m_placed.find(&variable); found != m_placed.end())
        return found->second;
    const uint64_t limit = variable.space == "shared" ? limits::sharedWithoutOptIn : limits::bufferBytes;
    if (variable.bytes > limit)
        raise(Failure::TooLarge, "The variable {} is over the limit of {}.", variable.name,
              formatBytes(limit));
    if (variable.space == "shared") {
        const uint64_t offset = roundUp(m_program.sharedBytes, variable.alignment);
        m_program.sharedBytes = offset + variable.bytes;
        describeShared(variable, offset, int(std::min<size_t>(variable.alignment, 16)));
        return m_placed[&variable] = offset;
    }
    const size_t position = m_program.variables.size();
    m_program.variables.push_back(variable);
    m_placed[&variable] = baseOf(m_firstVariableWindow + position);
    for (const ptx::Variable::Pointer &pointer : variable.pointers) {
        const uint64_t target = resolve(pointer.target).value_or(0) + pointer.offset;
        if (std::vector<uint8_t> &initial = m_program.variables[position].initial;
            pointer.at + sizeof target <= initial.size())
            std::memcpy(&initial[pointer.at], &target, sizeof target);
    }
    return m_placed[&variable];
}

// PTX does not keep an array's type. For one that the source does not spell out, `likelyBytes` stands in.
void Symbols::describeShared(const ptx::Variable &variable, uint64_t offset, int likelyBytes)
{
    if (m_kernelText.empty())
        m_kernelText = kernelTextOf(m_job);
    const std::string name = sourceName(variable.name);
    const auto type = sharedElementType(m_kernelText, name);
    m_program.sharedVariables.push_back({name, int64_t(offset), type ? type->bytes() : likelyBytes});
}

void Symbols::finish()
{
    const uint64_t dynamicStart = roundUp<uint64_t>(m_program.sharedBytes, 16);
    m_program.constants[~m_dynamicShared].fill(dynamicStart);
    // Its alignment is always 16, and so says nothing of its type.
    if (m_dynamicVariable)
        describeShared(*m_dynamicVariable, dynamicStart, m_program.narrowestSharedAccess);
    if (m_job.setup.launch.sharedBytes > 0)
        m_program.sharedBytes = dynamicStart + m_job.setup.launch.sharedBytes;
}

} // namespace gridscope::emulate
