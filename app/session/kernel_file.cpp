#include "app/session/kernel_file.h"

#include "app/session/catalog.h"
#include "app/session/files.h"
#include "app/session/preferences.h"
#include "app/session/session.h"
#include "gpu/model/format.h"
#include "gpu/source/guesses.h"
#include "gpu/source/program_text.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QScopedValueRollback>

namespace gridscope {

namespace {

size_t hashOf(const KernelSource &source)
{
    return std::hash<std::string>()(source.fileName + '\n' + source.text);
}

} // namespace

KernelFile::KernelFile(Session &session, Preferences &preferences)
    : m_session(session), m_preferences(preferences)
{
    // Editors save in several steps, often by replacing the file: so its folder is watched too.
    m_settle.setSingleShot(true);
    m_settle.setInterval(50);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_settle, &QTimer::timeout, this, &KernelFile::reload);
    connect(&session.document(), &Document::changed, this, &KernelFile::followDocument);
    connect(&session, &Session::approved, this, [this] {
        if (m_draft && m_draft->setup.source.text == source().text)
            keepDraft();
    });
}

const KernelSource &KernelFile::source() const
{
    return m_session.document().setup().source;
}

bool KernelFile::isUnsaved() const
{
    const auto isBuiltIn = [&](const catalog::BuiltInKernel &kernel) {
        return kernel.source.text == source().text;
    };
    return m_place.path.isEmpty() ? std::ranges::none_of(catalog::kernels(), isBuiltIn)
                                  : source().text != m_savedText;
}

void KernelFile::followDocument()
{
    const KernelSource previous = std::exchange(m_followed, source());
    if (!m_isApplying && hashOf(previous) != hashOf(source()))
        findHome();
    if (source().fileName != previous.fileName || catalog::kernelWith(source()))
        m_draft.reset();
    if (!m_place.path.isEmpty())
        m_homes[hashOf(source())] = m_place;
    if (previous.text != source().text && isUnsaved() && (m_draft || m_isEditing))
        keepDraft();
    emit changed();
}

// The source has come by an undo, from History or from another file. Saving must never put one kernel into
// another's file.
void KernelFile::findHome()
{
    const auto home = m_homes.find(hashOf(source()));
    const SourcePlace place = home != m_homes.end() && m_session.isApproved() ? home->second : SourcePlace();
    if (place.path != m_place.path || !m_session.isApproved())
        m_draft.reset();
    if (place.path == m_place.path)
        return;
    m_place = place;
    m_savedText = readSource(place.path).value_or("");
    m_settle.start();
}

void KernelFile::keepDraft()
{
    const Draft draft{m_session.document().setup(), !m_session.isApproved()};
    m_preferences.replaceDraft(std::exchange(m_draft, draft), draft);
}

Result<void> KernelFile::open(const QString &path)
{
    const SourcePlace place{QFileInfo(path).absoluteFilePath(), m_place.includeFolders};
    return loadKernel(place).map([&](KernelSource opened) {
        opened.entry = likelyEntry(opened);
        Setup setup = m_session.document().setup();
        setup.changeKernel(opened);
        takeLaunchFrom(opened, setup);
        m_draft.reset();
        m_session.document().edit({setup, {}});
        attach(place);
    });
}

void KernelFile::attach(const SourcePlace &place)
{
    m_place = place;
    const auto draft =
        std::ranges::find(m_preferences.drafts, Draft{m_session.document().setup(), !m_session.isApproved()});
    m_draft = draft == m_preferences.drafts.end() ? std::nullopt : std::optional(*draft);
    m_savedText = m_draft && !place.path.isEmpty() ? readSource(place.path).value_or("") : source().text;
    if (!place.path.isEmpty()) {
        m_homes[hashOf(source())] = place;
        m_preferences.noteFile(place.path);
    }
    reload();
}

void KernelFile::restoreDraft(Draft draft)
{
    Setup &setup = draft.setup;
    if (draft.awaitsRun)
        m_session.setApproved(setup.source, false);
    setup.deviceId = m_session.document().setup().deviceId;
    m_draft.reset();
    m_session.document().edit({setup, {}});
    attach({});
}

void KernelFile::apply(KernelSource changed, const QObject *field)
{
    if (changed.text.size() > limits::sourceBytes)
        raise(Failure::Usage, "That would take the source over the limit of {} bytes.",
              grouped(limits::sourceBytes));
    if (!m_place.path.isEmpty() || !m_place.includeFolders.empty()) {
        QStringList watched = orRaise(gatherIncludes(changed, m_place));
        if (!m_place.path.isEmpty())
            watched << m_place.path << QFileInfo(m_place.path).path();
        if (const QStringList stale = m_watcher.files() + m_watcher.directories(); !stale.empty())
            m_watcher.removePaths(stale);
        if (!watched.empty())
            m_watcher.addPaths(watched);
    }
    if (const QScopedValueRollback applying(m_isApplying, true); changed != source())
        m_session.editSource(changed, field);
    emit this->changed();
}

Result<void> KernelFile::edit(const QString &text, const QObject *field)
{
    const QScopedValueRollback editing(m_isEditing, true);
    KernelSource edited = source();
    edited.text = cleanSource(text);
    return capture([&] { apply(edited, field); });
}

void KernelFile::reload()
{
    if (m_place.path.isEmpty() || !QFileInfo::exists(m_place.path))
        return;
    const auto outcome = capture([&] {
        KernelSource fresh = source();
        if (std::string text = orRaise(readSource(m_place.path)); text != m_savedText) {
            emit reported((isUnsaved()
                               ? tr("%1 was changed by another program. Undo brings back your own edits.")
                               : tr("%1 was reloaded."))
                              .arg(qs(fresh.fileName)));
            m_draft.reset();
            fresh.text = m_savedText = std::move(text);
        }
        apply(fresh);
    });
    if (!outcome)
        emit reported(qs(outcome.error().message));
}

QString KernelFile::compilerOptions() const
{
    QStringList words;
    for (const QString &folder : m_place.includeFolders)
        words << "-I" + folder;
    for (const std::string &macro : source().macros)
        words << "-D" + qs(macro);
    for (QString &word : words)
        word = word.contains(' ') || word.contains('"') ? '"' + word.replace('"', R"(""")") + '"' : word;
    return words.join(' ');
}

Result<void> KernelFile::setCompilerOptions(const QString &options)
{
    return capture([&] {
        std::map<QString, QStringList> values{{"-I", {}}, {"-D", {}}};
        for (QStringList words = QProcess::splitCommand(options); !words.empty();) {
            const QString word = words.takeFirst();
            if (!values.contains(word.left(2)) || (word.size() == 2 && words.empty()))
                raise(Failure::Usage, "The options are -I FOLDER and -D NAME=VALUE, not “{}”.",
                      word.toStdString());
            values[word.left(2)] << (word.size() > 2 ? word.mid(2) : words.takeFirst());
        }
        KernelSource changed = source();
        changed.macros = orRaise(readMacros(values["-D"]));
        m_place.includeFolders.clear();
        for (const QString &folder : values["-I"])
            m_place.includeFolders << QFileInfo(m_place.path).dir().absoluteFilePath(folder);
        apply(changed);
    });
}

Result<void> KernelFile::save(const QString &path)
{
    return saveText(source().text, path).map([&] {
        m_preferences.replaceDraft(std::exchange(m_draft, std::nullopt), {});
        const SourcePlace place{QFileInfo(path).absoluteFilePath(), m_place.includeFolders};
        KernelSource renamed = source();
        renamed.fileName = QFileInfo(path).fileName().toStdString();
        m_session.editSource(renamed);
        attach(place);
    });
}

} // namespace gridscope
