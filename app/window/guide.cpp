#include "app/window/guide.h"

#include "app/lessons/lesson_file.h"
#include "app/session/session.h"
#include "app/window/view_deck.h"
#include "gpu/model/limits.h"
#include <QDir>
#include <QStandardPaths>

namespace gridscope {
namespace {

QString freshPath()
{
    const QDir folder(Guide::ownFolder());
    folder.mkpath(".");
    for (int number = 1;; ++number)
        if (const QString name = QString("lesson-%1.gslesson").arg(number); !folder.exists(name))
            return folder.filePath(name);
}

} // namespace

Guide::Guide(Session &session, ViewDeck &deck) : m_session(session), m_deck(deck)
{
    // A playhead and a zoom mean something only once there is a trace.
    connect(&session, &Session::changed, this, [this] {
        if (m_awaitsTrace && m_session.summary().trace) {
            m_awaitsTrace = false;
            if (isOpen() && !hasStrayed())
                showShot();
        }
    });
    // Queued, since Run goes on to start the launch afresh.
    connect(
        &session, &Session::approved, this,
        [this] {
            if (isOpen() && !hasStrayed() && !m_session.isSweeping() && step().shot.view == View::Sweep)
                followRun();
        },
        Qt::QueuedConnection);
}

QString Guide::ownFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/gridscope/lessons";
}

void Guide::open(const QString &path, int position)
{
    if (const Result<Lesson> lesson = loadLesson(path))
        open(*lesson, path, position);
    else
        emit failed(qs(lesson.error().message));
}

void Guide::open(const Lesson &lesson, const QString &path, int position)
{
    if (!isOpen())
        m_colorBefore = m_session.picture().colorBy;
    m_lesson = lesson;
    m_path = QFileInfo(path).absoluteFilePath();
    goTo(position);
}

void Guide::close()
{
    m_lesson = {};
    m_path.clear();
    m_session.setColorBy(m_colorBefore);
    emit changed();
}

void Guide::goTo(int position)
{
    m_position = std::clamp(position, 0, int(m_lesson.steps.size()) - 1);
    m_isRevealed = m_awaitsTrace = false;
    const Result<Staging> staging = m_lesson.stage(step());
    if (staging) {
        showRun(*staging);
        showShot();
    }
    emit changed();
    if (!staging)
        emit failed(qs(staging.error().message));
}

void Guide::showRun(const Staging &staging)
{
    if (std::exchange(m_hasPinned, staging.against.has_value()) || staging.against)
        m_session.pin(staging.against);
    if (staging.recorded)
        m_session.open(*staging.recorded);
    m_staged = staging.toRun.value_or(m_session.document().setup());
    m_session.setApproved(m_staged.source,
                          m_lesson.trusts(step()) || std::ranges::count(m_ownSources, m_staged.source) > 0);
    if (!staging.toRun)
        return;
    m_session.document().edit({m_staged, {}});
    if (!m_session.isApproved())
        return;
    m_session.run();
    followRun();
}

void Guide::followRun()
{
    m_awaitsTrace = true;
    if (step().shot.view == View::Sweep)
        m_session.sweep(step().sweepOver, step().sweepValues);
}

void Guide::showShot()
{
    const Shot &shot = step().shot;
    m_session.select(shot.selection);
    m_session.setFocus(shot.focus);
    m_session.setColorBy(shot.colorBy);
    m_session.setPlayhead(shot.playheadNs);
    m_deck.frame(shot.view, shot.viewpoint, shot.zoom);
}

QString Guide::neighbour(int by) const
{
    const QStringList course = shippedLessons();
    return course.contains(m_path) ? course.value(course.indexOf(m_path) + by) : QString();
}

bool Guide::canMove(int by) const
{
    return isOpen() && ((by > 0 && holdsAnswer()) || size_t(m_position) + by < m_lesson.steps.size() ||
                        !neighbour(by).isEmpty());
}

void Guide::move(int by)
{
    if (!canMove(by))
        return;
    if (by > 0 && holdsAnswer()) {
        m_isRevealed = true;
        emit changed();
    } else if (size_t(m_position) + by < m_lesson.steps.size()) {
        goTo(m_position + by);
    } else {
        open(neighbour(by), by > 0 ? 0 : limits::lessonSteps);
    }
}

bool Guide::hasStrayed() const
{
    return m_session.document().setup() != m_staged;
}

void Guide::addStep(const QString &lessonTitle, const Words &words)
{
    Lesson lesson = m_lesson;
    lesson.title = lessonTitle;
    putStep(lesson, words, isOpen() ? m_position + 1 : 0);
}

void Guide::retakeStep(const QString &lessonTitle, const Words &words)
{
    Lesson lesson = m_lesson;
    lesson.title = lessonTitle;
    lesson.steps.erase(lesson.steps.begin() + m_position);
    putStep(lesson, words, m_position);
}

void Guide::putStep(Lesson lesson, const Words &words, int position)
{
    const PictureView &shown = m_deck.current();
    const Setup &setup = m_session.document().setup();
    Step added{words, Shot::of(shown.view(), m_session.picture(), shown.viewpoint())};
    if (const auto kept = lesson.keepRun(added, m_session.picture(), setup); !kept) {
        emit failed(qs(kept.error().message));
        return;
    }
    if (m_session.isApproved())
        m_ownSources.push_back(setup.source);
    if (!isOpen())
        m_colorBefore = m_session.picture().colorBy;
    lesson.steps.insert(lesson.steps.begin() + position, added);
    if (keep(lesson, position, m_path))
        m_staged = setup;
    emit changed();
}

void Guide::shiftStep(int by)
{
    Lesson lesson = m_lesson;
    std::swap(lesson.steps.at(m_position), lesson.steps.at(m_position + by));
    keep(lesson, m_position + by, m_path);
    emit changed();
}

void Guide::rewordStep(const QString &lessonTitle, const Words &words)
{
    Lesson lesson = m_lesson;
    lesson.title = lessonTitle;
    lesson.steps.at(m_position).words = words;
    keep(lesson, m_position, m_path);
    emit changed();
}

void Guide::removeStep()
{
    Lesson lesson = m_lesson;
    lesson.steps.erase(lesson.steps.begin() + m_position);
    if (keep(lesson, std::max(m_position - 1, 0), m_path))
        goTo(m_position);
}

void Guide::saveAs(const QString &path)
{
    keep(m_lesson, m_position, path);
    emit changed();
}

bool Guide::keep(Lesson lesson, int position, QString path)
{
    if (path.isEmpty() || path.startsWith(':'))
        path = freshPath();
    lesson.dropUnusedRecordings();
    if (const auto saved = saveLesson(lesson, path); !saved) {
        emit failed(qs(saved.error().message));
        return false;
    }
    m_lesson = std::move(lesson);
    m_position = position;
    m_path = path;
    emit written();
    emit reported(tr("Wrote %1").arg(path));
    return true;
}

} // namespace gridscope
