#include "widgets/pictures/cells.h"

#include "gpu/model/format.h"
#include "widgets/scene/axes.h"

#include <QObject>

namespace gridscope {

namespace {

QString rowTitle(const Lattice &lattice, const QString &variable)
{
    if (lattice.isWrapped())
        return QObject::tr("first in row");
    if (lattice.rows() > lattice.extent().y)
        return QObject::tr("%1.z, and within it y").arg(variable);
    return lattice.extent().rank() > 1 ? variable + ".y" : QString();
}

} // namespace

int drawLabels(Canvas &canvas, const std::vector<FilledCell> &cells, const std::vector<Labeller> &labellers)
{
    for (size_t choice = 0; choice < labellers.size() && !cells.empty(); ++choice) {
        const QSizeF room = cells[0].rect.size();
        // The last cell has the largest numbers, so it rules most choices out at little cost.
        const QSizeF last = Canvas::measure(labellers[choice](cells.back().linear), TextStyle::Small);
        if (last.width() > room.width() || last.height() > room.height() + 1)
            continue;
        QStringList texts;
        for (const FilledCell &cell : cells)
            texts << labellers[choice](cell.linear);
        const QString longest = std::ranges::max(texts, {}, &QString::size);
        for (const TextStyle style : {TextStyle::Body, TextStyle::Small}) {
            const QSizeF margin = style == TextStyle::Body
                                      ? QSizeF(12, 8)
                                      : QSizeF(std::clamp(room.width() * 0.15, 3.0, 6.0), -1);
            const QSizeF needed = Canvas::measure(longest, style) + margin;
            if (needed.width() > room.width() || needed.height() > room.height())
                continue;
            for (size_t i = 0; i < cells.size(); ++i)
                canvas.text(cells[i].rect, texts[qsizetype(i)], style, inkOn(cells[i].fill));
            return int(choice);
        }
    }
    return -1;
}

int drawCells(Canvas &canvas, const Lattice &lattice, const CellStyle &style)
{
    canvas.addTarget({lattice.bounds(), [lattice, select = style.selection](QPointF point) {
                          const auto cell = lattice.linearAt(point);
                          const auto selection = cell ? select(*cell) : std::nullopt;
                          return selection ? std::optional(Hit{selection, Level::Thread}) : std::nullopt;
                      }});
    const qreal side = std::min(lattice.cellSize().width(), lattice.cellSize().height());
    const qreal gap = side < 4 ? 0 : std::clamp(side * 0.035, 0.5, 3.0);
    std::vector<FilledCell> cells;
    for (uint64_t cell = 0; cell < lattice.extent().volume(); ++cell) {
        const QRectF rect = inset(lattice.cellRect(cell), gap);
        if (const QColor fill = style.fill(cell); fill.isValid() && style.isIdle(cell)) {
            canvas.hollow(rect, fill);
            cells.push_back({cell, rect, canvas.theme().paper});
        } else if (fill.isValid()) {
            canvas.add(Box{rect, fill});
            cells.push_back({cell, rect, fill});
        } else {
            canvas.hatched(rect);
        }
    }
    return drawLabels(canvas, cells, style.labels);
}

Lattice drawIndexAxes(Canvas &canvas, Dim3 extent, const QRectF &area)
{
    const QString variable = "threadIdx";
    const qreal largestCell = std::max(84.0, area.height() / 5);
    constexpr qreal line = Canvas::lineHeight;
    const uint64_t largestRowLabel = extent.rank() == 1 ? extent.x : std::max(extent.y, extent.z);
    const qreal ticksWidth = Canvas::measure(qs(grouped(largestRowLabel)), TextStyle::Small).width() + 8;
    const Lattice lattice(extent, area.adjusted(line + ticksWidth, 2 * line, -2, -2), largestCell);
    const QRectF bounds = lattice.bounds();
    const QColor muted = canvas.theme().muted;

    const qreal halfWidth = std::min(bounds.center().x() - area.left(), area.right() - bounds.center().x());
    canvas.text({bounds.center().x() - halfWidth, bounds.top() - 2 * line, 2 * halfWidth, line},
                lattice.isWrapped()
                    ? QObject::tr("%1.x, in rows of %2").arg(variable, qs(grouped(lattice.columns())))
                    : variable + ".x",
                TextStyle::Small, muted);
    canvas.upwardText(
        {bounds.left() - ticksWidth - line, area.top() + 2 * line, line, area.height() - 2 * line},
        rowTitle(lattice, variable));

    const auto number = [](uint64_t index) { return qs(grouped(index)); };
    for (int slice = 0; slice < lattice.slices(); ++slice) {
        const QRectF rect = lattice.sliceRect(slice);
        const QRectF left(rect.left() - ticksWidth, rect.top(), ticksWidth, rect.height());
        if (slice < lattice.slicesAcross())
            drawIndexTicks(canvas, {rect.left(), rect.top() - line, rect.width(), line}, Qt::Horizontal,
                           lattice.columns(), number);
        if (lattice.isWrapped())
            drawIndexTicks(canvas, left, Qt::Vertical, lattice.rows(),
                           [&](uint64_t row) { return number(row * lattice.columns()); });
        else if (extent.rank() > 1 && slice % lattice.slicesAcross() == 0)
            drawIndexTicks(canvas, left, Qt::Vertical, lattice.rows() > extent.y ? extent.z : extent.y,
                           number);
        if (lattice.slices() == 1)
            continue;
        const QRectF caption(rect.left() - 4, rect.bottom(), rect.width() + 8, line);
        if (Canvas::measure(QString("z = %1").arg(extent.z * 10), TextStyle::Small).width() <=
            caption.width() + 6)
            canvas.text(caption, QString("z = %1").arg(slice), TextStyle::Small, muted);
        else
            canvas.text(caption, QString("z%1").arg(slice), TextStyle::Small, muted);
    }
    return lattice;
}

} // namespace gridscope
