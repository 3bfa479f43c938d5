#include "gpu/model/format.h"
#include "widgets/pictures/scenes.h"
#include "widgets/scene/canvas.h"

#include <QObject>

namespace gridscope {

namespace {

enum class Reach { ReadsAndWrites, Reads, None };

struct SpaceCard {
    QString name;
    Reach reach;
    QString used;
    QString about;
};

QColor reachColor(const Theme &theme, Reach reach)
{
    return std::array{theme.accent, theme.warning, theme.muted}.at(size_t(reach));
}

Box reachBox(const Theme &theme, Reach reach, const QRectF &rect = {})
{
    return {rect,
            mixed(theme.paper, reachColor(theme, reach),
                  reach == Reach::None    ? 0.0
                  : reach == Reach::Reads ? 0.1
                                          : 0.2),
            0, reach == Reach::None ? theme.rule : reachColor(theme, reach)};
}

QString reachText(Reach reach)
{
    return std::array{QObject::tr("reads and writes"), QObject::tr("only reads"), QObject::tr("cannot reach")}
        .at(size_t(reach));
}

void drawSpace(Canvas &canvas, const QRectF &place, const SpaceCard &space)
{
    const Theme &theme = canvas.theme();
    const Box box = reachBox(theme, space.reach, inset(place, 3));
    canvas.add(Box{box.rect, box.fill});
    canvas.outline(box.rect, box.outline, space.reach == Reach::None ? 1 : 2);
    canvas.addTarget(box.rect, {.tip = QObject::tr("%1: the chosen thread %2 it.\n%3")
                                           .arg(space.name, reachText(space.reach), space.about)});
    QRectF area = box.rect.adjusted(8, 2, -6, -1);
    QRectF row = takeTop(area, std::min(20.0, area.height()));
    const QColor ink = space.reach == Reach::None ? theme.muted : theme.ink;
    takeLeft(row, canvas.shortened(row, space.name, TextStyle::Heading, ink).width() + 8);
    canvas.text(row, reachText(space.reach), TextStyle::Small, reachColor(theme, space.reach),
                Qt::AlignRight);
    if (!space.used.isEmpty())
        canvas.paragraph(area, space.used, area.height() > 50 ? TextStyle::Body : TextStyle::Small, ink);
    if (area.height() >=
        15 * std::ceil(Canvas::measure(space.about, TextStyle::Small).width() * 1.15 / area.width()) + 3) {
        takeTop(area, 3);
        canvas.paragraph(area, space.about, TextStyle::Small, theme.muted);
    }
}

// Returns the space inside it.
QRectF drawEnclosure(Canvas &canvas, const QRectF &place, const QString &name, const QColor &fill)
{
    const QRectF box = inset(place, 3);
    canvas.add(Box{box, fill});
    canvas.outline(box, canvas.theme().rule, 1);
    QRectF area = box.adjusted(3, 1, -3, -3);
    canvas.shortened(takeTop(area, 18).adjusted(4, 0, -4, 0), name, TextStyle::Body, canvas.theme().ink);
    return area;
}

class MemoryPainter {
public:
    MemoryPainter(Canvas &canvas, const Picture &picture)
        : m_canvas(canvas), m_picture(picture), m_summary(picture.summary)
    {
    }

    void drawDevice(const QRectF &place)
    {
        QRectF area = drawEnclosure(m_canvas, place, QObject::tr("Device: %1").arg(qs(m_summary.device.name)),
                                    m_canvas.theme().surface);
        QRectF everyones = takeBottom(area, std::max(area.height() * 0.29, 46.0));
        const MemoryUse use = m_summary.memory.value_or(MemoryUse{});
        drawSpace(m_canvas, takeLeft(everyones, everyones.width() * 0.36),
                  {QObject::tr("Global"), Reach::ReadsAndWrites, ifRun(qs(formatBytes(use.globalBytes))),
                   QObject::tr("cudaMalloc or __device__. For all threads, until it is freed.")});
        drawSpace(m_canvas, takeLeft(everyones, everyones.width() * 0.56),
                  {QObject::tr("Constant"), Reach::Reads,
                   ifRun(QObject::tr("%1, and %2 of arguments")
                             .arg(qs(formatBytes(use.constantBytes)), qs(grouped(use.parameterBytes)))),
                   QObject::tr("__constant__, up to 64 KiB. The host writes it.")});
        drawSpace(m_canvas, everyones,
                  {QObject::tr("Texture"), Reach::Reads,
                   ifRun(use.readsTextures ? QObject::tr("used") : QObject::tr("not used")),
                   QObject::tr("Global memory, through a cache.")});

        // Where they would crowd the chosen thread out, the others are left out.
        if (m_summary.launch.blocks() > 1 && area.width() > 540) {
            const QRectF others = drawEnclosure(m_canvas, takeRight(area, area.width() * 0.2),
                                                QObject::tr("Other blocks"), m_canvas.theme().paper);
            drawSpace(m_canvas, others,
                      {QObject::tr("Shared"), Reach::None, {}, QObject::tr("Each block has its own.")});
        }
        drawBlock(area);
    }

private:
    QString ifRun(const QString &text) const
    {
        return m_summary.memory ? text : QObject::tr("known after a run");
    }

    void drawBlock(const QRectF &place)
    {
        const Theme &theme = m_canvas.theme();
        const Launch &launch = m_summary.launch;
        const Resources resources = m_summary.knownResources();
        QRectF area =
            drawEnclosure(m_canvas, place, QObject::tr("Block %1").arg(m_picture.blockName()), theme.paper);
        drawSpace(m_canvas, takeBottom(area, std::max(area.height() * 0.36, 44.0)),
                  {QObject::tr("Shared"), Reach::ReadsAndWrites,
                   m_summary.resources
                       ? QObject::tr("%1 a block: %2 static, %3 dynamic")
                             .arg(qs(formatBytes(Count{launch.sharedBytes} + resources.staticSharedBytes)),
                                  qs(grouped(resources.staticSharedBytes)), qs(grouped(launch.sharedBytes)))
                       : QObject::tr("%1 dynamic").arg(qs(formatBytes(launch.sharedBytes))),
                   QObject::tr("__shared__, on the SM. For the block's threads, as long as it runs.")});
        if (launch.blockThreads() > 1 && area.width() > 340) {
            const QRectF others =
                drawEnclosure(m_canvas, takeRight(area, std::max(area.width() * 0.27, 112.0)),
                              QObject::tr("Other threads"), theme.surface);
            drawSpace(m_canvas, others,
                      {QObject::tr("Their own"),
                       Reach::None,
                       {},
                       QObject::tr("Registers and local memory are private.")});
        }
        QRectF own = drawEnclosure(m_canvas, area, QObject::tr("Thread %1").arg(m_picture.threadName()),
                                   theme.surface);
        m_canvas.highlight(inset(area, 3));
        drawSpace(m_canvas, takeLeft(own, own.width() / 2),
                  {QObject::tr("Registers"), Reach::ReadsAndWrites,
                   m_summary.resources ? QObject::tr("%1 × 4 = %2%3")
                                             .arg(resources.registers)
                                             .arg(qs(formatBytes(resources.registers * 4)),
                                                  resources.estimated ? QObject::tr(" (estimated)") : "")
                                       : ifRun({}),
                   QObject::tr("Plain variables, on the SM. As long as the thread runs.")});
        drawSpace(m_canvas, own,
                  {QObject::tr("Local"), Reach::ReadsAndWrites,
                   ifRun(QObject::tr("%1 declared")
                             .arg(qs(formatBytes(m_summary.memory.value_or(MemoryUse{}).localBytes)))),
                   QObject::tr("Indexed arrays, in device memory. Spills go here too.")});
    }

    Canvas &m_canvas;
    const Picture &m_picture;
    const Summary &m_summary;
};

} // namespace

Scene memoryScene(const Picture &picture, const Viewpoint &, QSizeF size, const Theme &theme)
{
    Canvas canvas(size, theme);
    QRectF area = canvas.frame(picture, QObject::tr("Memory spaces"));
    QRectF legend = takeBottom(area, 20);
    canvas.legendText(legend, QObject::tr("The chosen thread"), 10);
    for (const Reach reach : {Reach::ReadsAndWrites, Reach::Reads, Reach::None})
        canvas.legendKey(legend, reachBox(theme, reach), reachText(reach));

    area = inset(area, -3);
    QRectF host = drawEnclosure(canvas, takeLeft(area, std::max(area.width() * 0.15, 104.0)),
                                QObject::tr("Host"), theme.surface);
    const QRectF bus = takeLeft(area, 30);
    MemoryPainter(canvas, picture).drawDevice(area);
    drawSpace(canvas, host,
              {QObject::tr("Memory"),
               Reach::None,
               {},
               QObject::tr("malloc or new. cudaMemcpy moves data to and from global memory.")});

    const QPointF middle(bus.center().x(), bus.bottom() - std::max(bus.height() * 0.15, 30.0));
    canvas.line(middle - QPointF(10, 0), middle + QPointF(10, 0), theme.muted, 2);
    for (const qreal side : {-1.0, 1.0})
        canvas.add(Polygon{
            {{middle + QPointF(side * 16, 0), middle + QPointF(side * 8, -5), middle + QPointF(side * 8, 5)}},
            theme.muted});
    canvas.upwardText({bus.left(), middle.y() - 84, bus.width(), 76}, "cudaMemcpy");
    return canvas.finish();
}

} // namespace gridscope
