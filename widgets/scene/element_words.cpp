#include "widgets/scene/element_words.h"

#include "gpu/model/format.h"

#include <QObject>

#include <set>

namespace gridscope {

namespace {

QString firstFew(const QStringList &items, qsizetype shown, bool mayBeMore)
{
    const QString list = items.mid(0, shown).join(", ");
    if (items.size() <= shown)
        return list + (mayBeMore ? "…" : "");
    return (mayBeMore ? QObject::tr("%1 and at least %2 more") : QObject::tr("%1 and %2 more"))
        .arg(list, qs(grouped(items.size() - shown)));
}

} // namespace

std::map<AccessKind, QString> touchedByThread(const Picture &picture, const QList<Space> &spaces)
{
    const BlockDetail &detail = *picture.summary.blockDetail;
    const int lane = picture.thread() % lanesPerWarp;
    std::map<AccessKind, QStringList> names;
    for (const WarpAccess &access : detail.accesses)
        if (access.warp == picture.warp() && access.hasLane(lane) && spaces.contains(access.space))
            names[access.kind] << qs(detail.nameAt(access, lane));
    std::map<AccessKind, QString> lists;
    for (auto &[kind, list] : names) {
        list.removeDuplicates();
        lists[kind] = firstFew(list, 3, detail.accessesCut);
    }
    return lists;
}

QString threadSentence(const Picture &picture)
{
    const BlockDetail *detail = picture.summary.blockDetail.get();
    if (!detail)
        return {};
    QStringList clauses;
    for (const auto &[kind, list] : touchedByThread(picture, {Space::Global, Space::Shared, Space::Constant}))
        clauses << qs(accessVerb(kind)) + " " + list;
    return QObject::tr("Thread %1 of block %2 %3.")
        .arg(picture.threadName(), picture.blockName(),
             clauses.empty() ? QObject::tr("touches no element") : clauses.join("; "));
}

std::optional<ElementUse> chosenElementUse(const Picture &picture)
{
    const auto &element = picture.focus.element;
    const BlockDetail *detail = picture.summary.blockDetail.get();
    if (!element || element->buffer != sharedName || !detail) {
        const ElementUse *use = picture.summary.elementUse.get();
        return use && use->element == element ? std::optional(*use) : std::nullopt;
    }
    ElementUse use{*element, {}, detail->accessesCut};
    for (const WarpAccess &access : detail->accesses)
        for (int lane = 0; access.space == Space::Shared && lane < lanesPerWarp; ++lane)
            if (access.hasLane(lane) && elementAt(access.offsetOf(lane), bankBytes) <= element->index &&
                element->index <= elementAt(access.offsetOf(lane) + access.laneBytes - 1, bankBytes))
                use.touches.push_back(
                    {detail->block * picture.launch().blockThreads() + access.warp * lanesPerWarp + lane,
                     access.line, access.kind});
    return use;
}

QString elementSentence(const Picture &picture)
{
    const auto use = chosenElementUse(picture);
    if (!use)
        return picture.focus.element   ? picture.whyNoBehaviour()
               : picture.isInteractive ? QObject::tr("Click an element for the threads that touch it.")
                                       : QString();
    const Element &element = use->element;
    const bool isShared = element.buffer == sharedName;
    QString name =
        qs(isShared ? formatShared(picture.summary.blockDetail->sharedVariables, element.index * bankBytes)
                    : formatElement(element.buffer, 1, element.index));
    for (const BufferData &buffer :
         picture.summary.data ? std::span(picture.summary.data->buffers) : std::span<const BufferData>())
        if (buffer.name == element.buffer && element.index >= 0 && buffer.hasValue(element.index))
            name += " = " + qs(buffer.textOf(element.index));
    QStringList clauses;
    for (const auto &[kind, verb] : {std::pair(AccessKind::Store, QObject::tr("written by %1")),
                                     {AccessKind::Atomic, QObject::tr("updated by %1")},
                                     {AccessKind::Load, QObject::tr("read by %1")}}) {
        QStringList threads;
        std::set<uint64_t> named;
        for (const Touch &touch : use->touches)
            if (touch.kind == kind && named.insert(touch.thread).second)
                threads << QObject::tr("%1 (line %2)")
                               .arg(qs(formatThread(touch.thread, picture.launch())))
                               .arg(touch.line);
        if (!threads.empty())
            clauses << verb.arg(firstFew(threads, 2, use->cut));
    }
    return QObject::tr("%1 is %2.")
        .arg(name, !clauses.empty() ? clauses.join("; ")
                   : use->cut       ? QObject::tr("not touched in what was kept")
                                    : QObject::tr("touched by no thread"));
}

} // namespace gridscope
