#pragma once

#include "app/session/preferences.h"
#include "app/session/source_files.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace gridscope {

class Session;

// Ties the document's source to a file: opens, saves and watches it, and keeps a draft of what is not saved.
class KernelFile : public QObject {
    Q_OBJECT

public:
    KernelFile(Session &session, Preferences &preferences);

    const SourcePlace &place() const { return m_place; }
    bool isUnsaved() const;

    Result<void> open(const QString &path);
    // The document's source came from there. What the file holds now is taken, unless there is a draft of it.
    void attach(const SourcePlace &place);
    void restoreDraft(Draft draft);
    Result<void> edit(const QString &text, const QObject *field);
    // `-I folder -D NAME=VALUE`
    QString compilerOptions() const;
    Result<void> setCompilerOptions(const QString &options);
    Result<void> save(const QString &path);

signals:
    void changed();
    void reported(const QString &status);

private:
    const KernelSource &source() const;
    void apply(KernelSource source, const QObject *field = nullptr);
    void followDocument();
    void findHome();
    void keepDraft();
    void reload();

    Session &m_session;
    Preferences &m_preferences;
    SourcePlace m_place;
    std::string m_savedText;
    bool m_isEditing = false;
    bool m_isApplying = false;
    std::optional<Draft> m_draft;          // of this source
    std::map<size_t, SourcePlace> m_homes; // by a hash of the source, for when an undo comes back to it
    KernelSource m_followed;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
};

} // namespace gridscope
