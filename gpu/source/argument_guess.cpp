#include "gpu/source/argument_guess.h"

#include "gpu/source/expression.h"
#include "gpu/source/lexer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <regex>

namespace gridscope {

namespace {

// In lower case; of a field, without its struct's.
std::string ownName(const Parameter &parameter)
{
    return lowercase(parameter.name.substr(parameter.name.rfind('.') + 1));
}

class Guesser {
public:
    Guesser(const std::vector<Parameter> &parameters, std::vector<ptx::ParameterUse> uses)
        : m_parameters(parameters), m_uses(std::move(uses))
    {
        m_uses.resize(parameters.size());
        for (size_t position = 0; position < parameters.size(); ++position)
            if (parameters[position].isBuffer)
                std::ranges::copy_if(m_uses[position].factors, std::inserter(m_factors, m_factors.end()),
                                     [&](size_t factor) { return isInteger(factor); });
        for (size_t position = 0; position < parameters.size(); ++position)
            if (const auto axis = axisOf(position))
                m_sizes[*axis].push_back(position);
    }

    std::string scalar(size_t position) const
    {
        if (const ElementType type = m_parameters[position].element;
            type.kind == NumberKind::Opaque || type.components > 1)
            return "zeros";
        const auto axis = axisOf(position);
        return !axis ? "1" : *axis == allAxes ? "threads" : std::string("threads_") + "xyz"[*axis];
    }

    std::string buffer(size_t position) const
    {
        const Parameter &parameter = m_parameters[position];
        const ptx::ParameterUse &use = m_uses[position];

        const bool isInput = parameter.isConst || (use.isRead && !use.isWritten);
        std::vector<std::string> sides = sidesOf(position);
        for (const size_t factor : use.factors)
            if (isInteger(factor) && !axisOf(factor))
                sides[0] += fmt::format("*max({},1)", nameOf(factor));
        // Three bytes a pixel, or two elements a thread.
        const uint64_t bounded =
            m_sizes[allAxes].empty() ? 1 : std::max<uint64_t>(m_uses[m_sizes[allAxes][0]].boundedStep, 1);
        if (const uint64_t each = use.bytesPerThread / std::max(parameter.element.bytes(), 1) / bounded;
            each > 1 && each <= 64)
            sides[0] += fmt::format("*{}", each);
        return fmt::format("{}:{}",
                           isInput && parameter.element.kind != NumberKind::Opaque ? "iota" : "zeros",
                           fmt::join(sides, " × "));
    }

private:
    const std::string &nameOf(size_t position) const { return m_parameters[position].name; }

    bool isInteger(size_t position) const
    {
        const Parameter &parameter = m_parameters[position];
        return !parameter.isBuffer && (parameter.element.kind == NumberKind::Signed ||
                                       parameter.element.kind == NumberKind::Unsigned);
    }

    std::optional<int> axisOf(size_t position) const
    {
        if (!isInteger(position))
            return {};
        const auto named = axisMeantBy(m_parameters[position]);
        if (named && *named != allAxes)
            return named;
        const std::string name = ownName(m_parameters[position]);
        const unsigned axes = m_uses[position].boundedAxes;
        const bool isFactor = m_factors.contains(position);
        if (axes == 2 || axes == 4)
            return std::countr_zero(axes);
        // The side of a matrix, or the size that a loop runs over.
        if (isFactor && (named || axes || name == "k" || name == "m" || name == "side" || name == "pitch" ||
                         name.starts_with("ld") || name.ends_with("width")))
            return 0;
        const bool isBeside2d =
            std::ranges::any_of(m_uses, [](const ptx::ParameterUse &use) { return use.boundedAxes == 2; });
        return axes == 1 && (isBeside2d || !m_factors.empty()) && !named ? 0
               : named || axes                                           ? std::optional(allAxes)
                                                                         : std::nullopt;
    }

    std::optional<size_t> named(const char *letter) const
    {
        const auto found = std::ranges::find_if(m_parameters, [&](const Parameter &parameter) {
            return !parameter.isBuffer && lowercase(parameter.name) == letter;
        });
        return found == m_parameters.end() ? std::nullopt : std::optional(found - m_parameters.begin());
    }

    std::vector<std::string> sidesOf(size_t position) const
    {
        const ptx::ParameterUse &use = m_uses[position];
        std::vector<size_t> sizes;
        for (int axis = 0; axis < allAxes; ++axis)
            sizes.insert(sizes.end(), m_sizes[axis].begin(), m_sizes[axis].end());
        // A struct's buffer goes by that struct's sizes, if it has any.
        const std::string owner = nameOf(position).substr(0, nameOf(position).rfind('.') + 1);
        const auto isForeign = [&](size_t size) { return !nameOf(size).starts_with(owner); };
        if (!std::ranges::all_of(sizes, isForeign))
            std::erase_if(sizes, isForeign);
        const auto row = std::ranges::find_if(sizes, [&](size_t size) { return use.factors.contains(size); });
        if (sizes.empty())
            return {m_sizes[allAxes].empty() ? "threads" : nameOf(m_sizes[allAxes][0])};
        if (const auto m = named("m"), n = named("n"), k = named("k");
            m && n && k && row != sizes.end() && !use.factors.contains(*m))
            return {nameOf(*row), nameOf(row == std::ranges::find(sizes, *k) || use.isWritten ? *m : *k)};
        // A vector beside a matrix.
        if (row == sizes.end() &&
            std::ranges::any_of(sizes, [&](size_t size) { return m_factors.contains(size); }))
            return {sizes.size() == 1 ? nameOf(sizes[0])
                                      : fmt::format("max({},{})", nameOf(sizes[0]), nameOf(sizes[1]))};
        if (row != sizes.end())
            std::rotate(sizes.begin(), row, row + 1);
        std::vector<std::string> sides{nameOf(sizes[0])};
        if (row != sizes.end() || sizes.size() > 1)
            sides.push_back(sizes.size() > 1           ? nameOf(sizes[1])
                            : m_sizes[allAxes].empty() ? sides[0]
                                                       : nameOf(m_sizes[allAxes][0]));
        if (sizes.size() > 2 && !m_sizes[2].empty())
            sides.push_back(nameOf(sizes[2]));
        return sides;
    }

    const std::vector<Parameter> &m_parameters;
    std::vector<ptx::ParameterUse> m_uses;
    std::set<size_t> m_factors; // of any buffer
    std::array<std::vector<size_t>, allAxes + 1> m_sizes;
};

// A formula that gives the allocated length stays, since it has a shape and follows the arguments.
std::string withLength(const std::string &guess, uint64_t allocated, const Variables &passed)
{
    const size_t length = guess.find(':') + 1;
    const std::string product = std::regex_replace(guess.substr(length), std::regex("×"), "*");
    return allocated == 0 || evaluate(product, passed).and_then(toSize) == allocated
               ? guess
               : guess.substr(0, length) + std::to_string(allocated);
}

} // namespace

std::optional<int> axisMeantBy(const Parameter &parameter)
{
    static const std::map<std::string, int> axes{{"width", 0},
                                                 {"w", 0},
                                                 {"cols", 0},
                                                 {"columns", 0},
                                                 {"nx", 0},
                                                 {"height", 1},
                                                 {"h", 1},
                                                 {"rows", 1},
                                                 {"ny", 1},
                                                 {"depth", 2},
                                                 {"nz", 2},
                                                 {"n", allAxes},
                                                 {"size", allAxes},
                                                 {"count", allAxes},
                                                 {"len", allAxes},
                                                 {"length", allAxes},
                                                 {"numelements", allAxes},
                                                 {"num_elements", allAxes}};
    const auto found = axes.find(ownName(parameter));
    if (found == axes.end() || parameter.isBuffer || parameter.element.kind == NumberKind::Float)
        return {};
    return found->second;
}

ArgumentTexts guessArguments(const std::vector<Parameter> &parameters, std::vector<ptx::ParameterUse> uses,
                             const ParsedLaunch &written)
{
    const Guesser guesser(parameters, std::move(uses));
    const bool isWritten = written.callArguments.size() == declaredCount(parameters);
    ArgumentTexts texts;
    Variables passed;
    for (size_t position = 0; position < parameters.size(); ++position) {
        const Parameter &parameter = parameters[position];
        const std::string given =
            isWritten ? written.callArguments[declaredPosition(parameters, position)] : "";
        const auto number = evaluate(given);
        if (number)
            passed[parameter.name] = *number;
        if (!parameter.isBuffer)
            texts[parameter.name] = number ? given : guesser.scalar(position);
    }
    for (size_t position = 0; position < parameters.size(); ++position)
        if (const Parameter &parameter = parameters[position]; parameter.isBuffer)
            texts[parameter.name] =
                withLength(guesser.buffer(position),
                           isWritten ? written.callBytes[declaredPosition(parameters, position)] /
                                           std::max(parameter.element.bytes(), 1)
                                     : 0,
                           passed);
    return texts;
}

} // namespace gridscope
