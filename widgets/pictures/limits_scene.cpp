#include "widgets/pictures/scenes.h"

#include "gpu/model/format.h"
#include "gpu/model/occupancy.h"
#include "widgets/scene/canvas.h"

namespace gridscope {
namespace {

struct Demand {
    QString name;
    Count wanted;
    uint64_t most;
    uint64_t least = 1;

    bool isMet() const { return wanted >= least && wanted <= most; }
};

std::vector<Demand> demandsOf(const Summary &summary)
{
    const Launch &launch = summary.launch;
    const Resources resources = summary.knownResources();
    std::vector<Demand> demands;
    demands.reserve(9);
    for (int axis = 0; axis < 3; ++axis)
        demands.push_back({QString("gridDim.") + "xyz"[axis], launch.grid[axis], limits::grid[axis]});
    for (int axis = 0; axis < 3; ++axis)
        demands.push_back({QString("blockDim.") + "xyz"[axis], launch.block[axis], limits::block[axis]});
    demands.push_back({QObject::tr("threads per block"), launch.block.volume(),
                       uint64_t(resources.launchBound > 0 ? resources.launchBound : limits::blockThreads)});
    if (const int fitting = threadsFittingRegisters(resources.registers); fitting < limits::blockThreads)
        demands.push_back({QObject::tr("threads of %1 registers").arg(resources.registers),
                           launch.block.volume(), uint64_t(fitting)});
    demands.push_back(
        {QObject::tr("shared bytes per block"), Count{launch.sharedBytes} + resources.staticSharedBytes,
         launch.sharedOptIn ? uint64_t(summary.device.sharedOptInPerBlock) : limits::sharedWithoutOptIn, 0});
    return demands;
}

void drawDemand(Canvas &canvas, QRectF row, const Demand &demand)
{
    constexpr double overhang = 1.25; // the longest bar, as a multiple of its limit
    const Theme &theme = canvas.theme();
    const QColor ink = demand.isMet() ? theme.ink : theme.error;
    const TextStyle style = demand.isMet() ? TextStyle::Body : TextStyle::Heading;
    canvas.shortened(takeLeft(row, 175), demand.name, style, ink);
    const QString wanted = qs(grouped(demand.wanted));
    canvas.firstThatFits(
        takeRight(row, 170),
        {QObject::tr("%1 of %2").arg(wanted, qs(grouped(demand.most))), wanted, QObject::tr("too many")},
        style, ink, Qt::AlignLeft);

    const qreal margin = row.height() * 0.2;
    const QRectF allowed(row.left(), row.top() + margin, (row.width() - 14) / overhang,
                         row.height() - 2 * margin);
    const double share = std::min(double(demand.wanted) / double(demand.most), overhang);
    canvas.add(Box{allowed, theme.surface});
    canvas.add(Box{{allowed.topLeft(),
                    QSizeF(std::max(allowed.width() * share, demand.wanted > 0 ? 2.0 : 0), allowed.height())},
                   demand.isMet() ? mixed(theme.paper, theme.accent, 0.62) : theme.error});
    canvas.line({allowed.right(), row.top()}, {allowed.right(), row.bottom()}, theme.ink, 1.5);
}

} // namespace

Scene limitsScene(const Picture &picture, const Viewpoint &, QSizeF size, const Theme &theme)
{
    const Summary &summary = picture.askedFor();
    const QString launch = qs(formatLaunch(summary.launch));
    Canvas canvas(size, theme);
    QRectF area =
        canvas.frame(QObject::tr("Limits of a launch"), {qs(summary.kernelName) + launch, launch},
                     QObject::tr("By arithmetic, for %1").arg(qs(summary.device.name)), theme.muted);
    QRectF legend = takeBottom(area, Canvas::lineHeight);
    canvas.legendKey(legend, {{}, mixed(theme.paper, theme.accent, 0.62)}, QObject::tr("within the limit"));
    canvas.legendKey(legend, {{}, theme.error}, QObject::tr("outside it"));
    canvas.legendText(legend, QObject::tr("The upright line is each row's limit."));

    const Findings errors = summary.refusals();
    takeTop(area, 4);
    canvas.paragraph(area,
                     errors.empty()          ? QObject::tr("CUDA accepts this launch.")
                     : picture.isInteractive ? QObject::tr("CUDA refuses this launch.")
                                             : qs(errors[0].message),
                     TextStyle::Heading, errors.empty() ? theme.measured : theme.error);
    takeTop(area, 8);
    const std::vector<Demand> demands = demandsOf(summary);
    const qreal rowHeight = std::min((area.height() - 6) / double(demands.size()), 64.0);
    for (const Demand &demand : demands)
        drawDemand(canvas, takeTop(area, rowHeight), demand);
    return canvas.finish();
}

} // namespace gridscope
