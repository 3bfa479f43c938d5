#include "app/window/banner.h"

#include "gpu/model/format.h"

namespace gridscope {

namespace {

std::optional<Finding> gravestFinding(const Session &session)
{
    if (const auto &failure = session.failure()) {
        // A compiler's log can be long; all of it is in the output panel.
        Finding finding{Severity::Error, qs(failure->message).section('\n', 0, 1).toStdString()};
        if (failure->kind == Failure::Fault && session.summary().device.isGpu()) {
            finding.fix = say("A preset executes the kernel on the CPU, where it cannot fault on an index.");
            finding.example.emplace();
        }
        return finding;
    }
    const Findings all = session.summary().allFindings();
    const auto grave = std::ranges::find_if(all, &Finding::isGrave);
    return grave == all.end() ? std::nullopt : std::optional(*grave);
}

} // namespace

Findings bannerOf(const Session &session, View shown)
{
    const std::optional<Finding> gravest = gravestFinding(session);
    if (!gravest)
        return {};
    Findings banner{*gravest};
    const Summary &pictured = session.picture().summary;
    if (!session.pictureIsCurrent() && pictured.trace && shown != View::Limits)
        banner.push_back({Severity::Note, say("The picture is still of the last run, {}.",
                                              pictured.kernelName + formatLaunch(pictured.launch))});
    return banner;
}

} // namespace gridscope
