#include "app/cli/program_report.h"

#include "app/cli/report.h"
#include "gpu/model/format.h"

namespace gridscope::cli {

namespace {

using Object = nlohmann::ordered_json;
using recorded::ProgramRun;
using recorded::Timed;

Object launchObject(const ProgramRun::LaunchRow &row)
{
    const recorded::Launched &it = row.launched;
    return {{"kernel", it.kernel},
            {"grid", shapeArray(it.launch.grid)},
            {"block", shapeArray(it.launch.block)},
            {"shared_bytes", it.launch.sharedBytes},
            {"stream", it.stream},
            {"file", orNull(it.place.file)},
            {"line", orNull(it.place.line)},
            {"start_us", row.timed ? Object(row.timed->startUs) : Object()},
            {"kernel_us", row.timed ? Object(row.timed->durationUs) : Object()},
            {"seconds", row.timed ? Object(Json(row.timed->seconds)) : Object()},
            {"error", orNull(it.error)}};
}

Object callObject(const recorded::Call &it, const ProgramRun &run)
{
    const auto found = run.deviceTimes.find(it.id);
    const Timed *timed = found == run.deviceTimes.end() ? nullptr : &found->second;
    return {{"name", it.name},
            {"stream", Json(it.stream)},
            {"bytes", Json(it.bytes)},
            {"direction", keyOf(it.direction) ? Object(keyOf(it.direction)) : Object()},
            {"error", orNull(it.error)},
            {"file", orNull(it.place.file)},
            {"line", orNull(it.place.line)},
            {"start_us", it.startUs},
            {"duration_us", it.durationUs},
            {"device_start_us", timed ? Object(timed->startUs) : Object()},
            {"device_us", timed ? Object(timed->durationUs) : Object()}};
}

// A line each, and never all in memory as JSON.
template <class Rows, class Describe>
void printArray(const char *key, const Rows &rows, Describe describe, const char *after)
{
    fmt::print("  \"{}\": [", key);
    for (const char *separator = ""; const auto &row : rows)
        fmt::print("{}\n    {}", std::exchange(separator, ","), toText(describe(row)));
    fmt::print("{}]{}\n", rows.empty() ? "" : "\n  ", after);
}

std::string placeText(const SourceLine &place)
{
    return place.line > 0 ? fmt::format("{}:{}", place.file, place.line) : place.file;
}

} // namespace

void printProgramJson(const ProgramRun &run)
{
    Object device = deviceObject(run.begin.device);
    device["driver"] = orNull(run.begin.driver);
    const recorded::End end = run.end.value_or(recorded::End{});
    const Object program{{"exit", Json(end.exit)},
                         {"signal", Json(end.signal)},
                         {"stdout", run.output[0]},
                         {"stderr", run.output[1]}};
    fmt::print("{{\n  \"source\": \"{}\",\n  \"device\": {},\n  \"program\": {},\n", keyOf(run.begin.origin),
               toText(device), toText(program));
    printArray("launches", run.launches, launchObject, ",");
    printArray(
        "calls", run.calls, [&](const recorded::Call &call) { return callObject(call, run); }, ",");
    printArray("findings", run.findings(), findingObject, "\n}");
}

std::string programText(const ProgramRun &run)
{
    constexpr size_t mostRows = 200;
    std::string text =
        fmt::format("{}\n{} and {}\n", provenanceOf(run.begin.origin, run.begin.device),
                    run.launches.size() == 1 ? "1 launch" : grouped(run.launches.size()) + " launches",
                    counted(run.calls.size(), "call"));
    if (!run.launches.empty())
        text += fmt::format("\n  {:>7}  {:>10}  {:>6}  {}\n", "INDEX", "TIME", "STREAM", "LAUNCH");
    for (size_t number = 0; const ProgramRun::LaunchRow &row : run.launches) {
        const recorded::Launched &it = row.launched;
        if (++number == mostRows && run.launches.size() > mostRows)
            text += fmt::format("  {:>7}\n", "…");
        if (number < mostRows || number == run.launches.size())
            text += fmt::format("  {:>7}  {:>10}  {:>6}  {}{}  {} {}\n", number,
                                row.timed ? formatDuration(row.timed->durationUs * 1000) : "–", it.stream,
                                it.kernel, formatLaunch(it.launch), placeText(it.place), it.error);
    }
    for (const auto &[title, output] :
         {std::pair("Output", run.output[0]), std::pair("Standard error", run.output[1])})
        if (!output.empty())
            text += fmt::format("\n{}:\n{}", title, output);
    return text;
}

std::string compilerStyle(const Findings &findings)
{
    std::string text;
    for (Finding finding : findings) {
        const std::string place = placeText(finding.place);
        while (finding.message.ends_with('\n'))
            finding.message.pop_back();
        if (finding.launch > 0)
            finding.message += fmt::format(" (launch {})", finding.launch);
        // The tag stays on the first line of a compiler's log.
        if (finding.kind != FindingKind::Other)
            finding.message.insert(std::min(finding.message.find('\n'), finding.message.size()),
                                   fmt::format(" [{}]", keyOf(finding.kind)));
        text += (place.empty() ? "gridscope" : place) + ": " + findingText(finding);
    }
    return text;
}

std::string endingText(const ProgramRun &run)
{
    const int status = run.end ? run.end->exit.value_or(0) : 0;
    return status == 0 ? "" : fmt::format("gridscope: note: The program exited with {}.\n", status);
}

} // namespace gridscope::cli
