#include "gpu/source/launch_text.h"

#include "gpu/model/format.h"
#include "gpu/source/host_values.h"

#include <fmt/ranges.h>

#include <regex>

namespace gridscope {

namespace {

class LaunchReader {
public:
    ParsedLaunch read(const std::string &text, std::string_view declarations)
    {
        m_values.read(declarations);

        // Some editors space the chevrons out, as `<< <`.
        static const std::regex opening(R"(<\s*<\s*<)");
        static const std::regex closing(R"(>\s*>\s*>(?!\s*>))");
        std::smatch open;
        std::smatch close;
        if (!std::regex_search(text, open, opening))
            raise(Failure::Usage, "A launch looks like <<<blocks, threads>>>, and this has no <<<.");
        const std::string rest = open.suffix();
        if (!std::regex_search(rest, close, closing))
            raise(Failure::Usage, "The launch is not closed with >>>.");
        if (std::regex_search(rest, opening))
            raise(Failure::Usage, "There is more than one launch here: give one.");

        m_parsed.kernelName = m_values.read(open.prefix().str());
        readConfiguration(close.prefix().str());
        readCall(close.suffix().str());
        return m_parsed;
    }

private:
    void readConfiguration(std::string_view configuration)
    {
        const auto parts = splitAtCommas(configuration);
        if (parts.size() < 2 || parts.size() > 4)
            raise(Failure::Usage,
                  "<<<…>>> takes a grid and a block, then shared bytes and a stream if wanted; this has {}.",
                  counted(parts.size(), "part"));
        Launch &launch = m_parsed.launch;
        if (parts.size() > 2) {
            if (followsThousandsSeparator(parts[2]))
                raise(Failure::Usage,
                      "A comma separates the parts of a launch: leave out thousands separators.");
            launch.sharedBytes = m_values.size(parts[2]);
        }

        Launch meant = launch;
        std::vector<std::string> warnings;
        for (int i = 0; i < 2; ++i) {
            const auto member = i == 0 ? &Launch::grid : &Launch::block;
            const auto list = bracketed(tokenize(parts[i]), 0);
            if (!list || parts[i][0] != '(' || splitAtCommas(*list).size() < 2) {
                launch.*member = meant.*member = m_values.shape(parts[i]);
                continue;
            }
            meant.*member = m_values.shapeFromList(*list);
            launch.*member = m_values.shape(splitAtCommas(*list).back());
            warnings.push_back(say(
                "In C++, {} is the comma operator, which keeps only the last number: the {} is ({}, 1, 1).",
                parts[i], i == 0 ? say("grid") : say("block"), (launch.*member).x));
        }
        for (const std::string &warning : warnings)
            m_parsed.findings.push_back(
                {Severity::Warning, warning, say("Write dim3: ") + formatLaunch(meant), meant});
    }

    void readCall(std::string_view call)
    {
        const std::vector<Token> tokens = tokenize(call);
        const size_t close = tokens[0] == "(" ? closingBracket(tokens, 0) : 0;
        if (close < 2 || tokens[close].kind == Token::End)
            return;
        for (const std::string_view argument : splitAtCommas(textBetween(tokens[1], tokens[close - 1]))) {
            const auto number = capture([&] { return m_values.number(argument); });
            m_parsed.callArguments.push_back(number ? fmt::format("{}", number->value) : "");
            m_parsed.callBytes.push_back(m_values.bytesAllocatedFor(argument));
        }
    }

    HostValues m_values;
    ParsedLaunch m_parsed;
};

} // namespace

Result<ParsedLaunch> parseLaunch(std::string_view text, std::string_view declarations)
{
    return capture([&] {
        refuseLongText(text);
        return LaunchReader().read(std::string(text), declarations);
    });
}

Result<Dim3> parseShape(std::string_view text)
{
    return capture([&] {
        refuseLongText(text);
        static const std::regex hexOrZero(R"((^|[^\w.])0[xX]\d)");
        static const std::regex times(R"(([\d)])(\s*(x|X|×)\s*|\s+)(?=[\d(]))");
        std::string shape(trimmed(text));
        if (std::regex_search(shape, hexOrZero))
            raise(Failure::Usage,
                  "“{}” could be hexadecimal, or have an axis of 0. Write it in decimal, with commas.",
                  shape);
        if (shape.starts_with("dim3"))
            shape.erase(0, 4);
        shape = std::regex_replace(shape, times, "$1,");
        const std::string_view list = bracketed(tokenize(shape), 0).value_or(shape);
        if (trimmed(list).empty())
            raise(Failure::Usage, "A number is missing.");
        return HostValues().shapeFromList(list);
    });
}

Result<uint64_t> parseSize(std::string_view text)
{
    return evaluateField(text).and_then(toSize);
}

std::string launchAsCpp(const Launch &launch, const std::string &kernelName,
                        const std::vector<Argument> &arguments)
{
    std::string text;
    std::vector<std::string> values;
    for (const Argument &argument : arguments) {
        const Parameter &parameter = argument.parameter;
        const std::string value = parameter.isBuffer ? parameter.name : argument.text;
        const size_t dot = parameter.name.find('.');
        if (parameter.offset == 0)
            values.push_back(dot == std::string::npos ? value : parameter.name.substr(0, dot));
        if (dot != std::string::npos && !parameter.isBuffer)
            text += fmt::format("{} = {};\n", parameter.name, value);
        if (parameter.isBuffer)
            text += fmt::format("// {}: {} on the device\n", parameter.name,
                                counted(argument.elements, "element"));
    }
    if (launch.sharedOptIn)
        text += fmt::format("cudaFuncSetAttribute({}, cudaFuncAttributeMaxDynamicSharedMemorySize, {});\n",
                            kernelName, launch.sharedBytes);
    return text + fmt::format("{}{}({});\n", kernelName, formatLaunch(launch), fmt::join(values, ", "));
}

} // namespace gridscope
