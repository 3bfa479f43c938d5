#include "widgets/charts/chart_board.h"

#include "widgets/scene/axes.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QLocale>
#include <QPainter>
#include <QValueAxis>

#include <QPaintEngine>
#include <cmath>

namespace gridscope {

namespace {

QValueAxis *makeAxis(const QString &title, ValueRange range, double step, const Theme &theme)
{
    auto *axis = new QValueAxis;
    axis->setRange(range.least, range.most);
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickAnchor(std::ceil(range.least / step) * step);
    axis->setTickInterval(step);
    axis->setLabelFormat(QString("%.%1f").arg(decimalsFor(step)));
    axis->setTruncateLabels(false);
    axis->setTitleText(title);
    axis->setTitleFont(fontFor(TextStyle::Small));
    axis->setLabelsFont(fontFor(TextStyle::Small));
    axis->setTitleBrush(theme.muted);
    axis->setLabelsColor(theme.muted);
    axis->setGridLineColor(theme.rule);
    axis->setLinePenColor(theme.rule);
    return axis;
}

QAreaSeries *makeArea(const QList<QPointF> &outline, const QColor &fill)
{
    auto *area = new QAreaSeries;
    auto *upper = new QLineSeries(area);
    upper->replace(outline);
    area->setUpperSeries(upper);
    area->setBrush(fill);
    area->setPen(QPen(Qt::transparent, 0));
    return area;
}

} // namespace

void ChartBoard::addChart(const QRectF &area, const Steps &steps)
{
    auto *chart = new QChart;
    m_scene.addItem(chart);
    m_bounds |= area;
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({0, 4, 14, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setMinimumSize(1, 1);
    chart->setLocale(QLocale(QLocale::English));
    chart->setLocalizeNumbers(true);

    // A ceiling far above the data would flatten it, so then it stays off the chart.
    const double tallest = std::max(std::ranges::max(steps.heights), 1.0);
    const double top = (steps.ceiling < 8 * tallest ? std::max(tallest, steps.ceiling) : tallest) * 1.06;
    const double xStep = std::max(steps.smallestXStep, roundStep((steps.x.most - steps.x.least) * 64 /
                                                                 std::max(area.width() - 60, 64.0)));
    QValueAxis *xAxis = makeAxis(steps.xTitle, steps.x, xStep, m_theme);
    QValueAxis *yAxis =
        makeAxis(steps.yTitle, {0, top},
                 std::max(1.0, roundStep(top * 32 / std::max(area.height() - 50, 64.0))), m_theme);
    xAxis->setGridLineVisible(false);
    chart->addAxis(xAxis, Qt::AlignBottom);
    chart->addAxis(yAxis, Qt::AlignLeft);
    const auto add = [&](QAbstractSeries *series) {
        chart->addSeries(series);
        series->attachAxis(xAxis);
        series->attachAxis(yAxis);
    };

    const size_t bars = steps.heights.size();
    const auto barOutline = [&](size_t bar) {
        const double width = (steps.x.most - steps.x.least) / double(bars);
        const double gap = bars <= 64 ? width * 0.08 : 0;
        const double left = steps.x.least + double(bar) * width + gap;
        const double right = left + width - 2 * gap;
        const QList<QPointF> flat{{left, steps.heights[bar]}, {right, steps.heights[bar]}};
        return gap > 0 ? QList<QPointF>{{left, 0}, flat[0], flat[1], {right, 0}} : flat;
    };
    QList<QPointF> outline;
    for (size_t bar = 0; bar < bars; ++bar)
        outline += barOutline(bar);
    add(makeArea(outline, mixed(m_theme.paper, m_theme.accent, 0.62)));
    if (steps.ceiling > 0) {
        auto *line = new QLineSeries;
        line->replace({{steps.x.least, steps.ceiling}, {steps.x.most, steps.ceiling}});
        line->setPen(QPen(m_theme.muted, 1.2, Qt::DashLine));
        add(line);
    }
    chart->setGeometry(area);
    chart->layout()->activate();
    m_charts.push_back({chart, steps.heights});
    for (double &height : m_charts.back().heights)
        height /= top;
}

void ChartBoard::paint(QPainter &painter)
{
    const QRectF bounds = m_bounds.toAlignedRect();
    if (painter.paintEngine()->type() != QPaintEngine::Raster) {
        m_scene.render(&painter, bounds, bounds);
        return;
    }
    const QTransform toPixels = painter.deviceTransform();
    const QRect pixels = toPixels.mapRect(bounds).toRect();
    const QRectF source = toPixels.inverted().mapRect(QRectF(pixels));
    if (m_painted.size() != pixels.size()) {
        m_painted = QImage(pixels.size(), QImage::Format_ARGB32_Premultiplied);
        m_painted.fill(Qt::transparent);
        QPainter once(&m_painted);
        once.setRenderHint(QPainter::Antialiasing);
        m_scene.render(&once, m_painted.rect(), source, Qt::IgnoreAspectRatio);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawImage(source, m_painted);
}

QRectF ChartBoard::plotArea(size_t chart) const
{
    const QChart *item = m_charts.at(chart).item;
    return item->mapRectToScene(item->plotArea());
}

QRectF ChartBoard::barAt(size_t chart, double fraction) const
{
    const std::vector<double> &heights = m_charts.at(chart).heights;
    const QRectF plot = plotArea(chart);
    const double bar =
        std::clamp(std::floor(fraction * double(heights.size())), 0.0, double(heights.size() - 1));
    const qreal width = plot.width() / double(heights.size());
    const qreal height = std::max(plot.height() * heights[size_t(bar)], 3.0);
    return {plot.left() + bar * width, plot.bottom() - height, std::max(width, 2.0), height};
}

} // namespace gridscope
