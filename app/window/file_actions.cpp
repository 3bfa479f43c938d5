#include "app/window/file_actions.h"

#include "app/session/catalog.h"
#include "app/session/files.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "gpu/model/format.h"

#include "app/window/export_dialog.h"

#include <QFileDialog>

#include "app/lessons/lesson_file.h"
#include <QMenu>
#include <QtConcurrentRun>

namespace gridscope {

FileActions::FileActions(MainWindow &window, QMenu &menu) : QObject(&window), m_window(window)
{
    m_pool.setMaxThreadCount(1);
    addCommand(menu, tr("&Open…"), QKeySequence::Open, [this] {
        const QString path = QFileDialog::getOpenFileName(
            &m_window, tr("Open"), {},
            tr("Traces, lessons and kernels (*.gstrace *.gslesson *.cu *.cuh *.cpp);;All files (*)"));
        if (!path.isEmpty())
            open(path);
    });
    QMenu *recent = menu.addMenu(tr("Recent &Files"));
    connect(&menu, &QMenu::aboutToShow, this, [=, this] {
        recent->clear();
        for (const QString &path : m_window.preferences().recentFiles)
            addCommand(*recent, QString(path).replace('&', "&&"), {}, [=, this] { open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu *drafts = menu.addMenu(tr("&Unsaved Kernels"));
    connect(&menu, &QMenu::aboutToShow, this, [=, this] {
        drafts->clear();
        for (const Draft &draft : m_window.preferences().drafts)
            addCommand(*drafts,
                       qs(fmt::format("{}: {} ({})", draft.setup.source.fileName, draft.setup.source.entry,
                                      counted(draft.setup.source.text.size(), "byte")))
                           .replace('&', "&&"),
                       {}, [=, this] { m_window.kernelFile().restoreDraft(draft); });
        drafts->setEnabled(!drafts->isEmpty());
    });
    QMenu *recordings = menu.addMenu(tr("&Recordings"));
    for (const QString &path : catalog::recordings())
        connect(recordings->addAction(QFileInfo(path).baseName()), &QAction::triggered, this,
                [=, this] { open(path); });
    menu.addSeparator();

    addCommand(menu, tr("Save &Kernel"), QKeySequence::Save, [this] { saveKernel(false); });
    addCommand(menu, tr("Save Kernel &As…"), {}, [this] { saveKernel(true); });
    addExports(menu);
    menu.addSeparator();
    addCommand(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { m_window.close(); });
}

void FileActions::addExports(QMenu &menu)
{
    const Picture &picture = m_window.session().picture();
    const auto addWriter = [&](const QString &text, const QKeySequence &keys, const QString &suffix,
                               auto write) {
        QAction *action = addCommand(menu, text, keys, [=, this, &picture] {
            save(QString(text).remove(QRegularExpression(R"(\(&.\)|[&…])")), suffix,
                 [=, summary = picture.summary](const QString &path) { return write(summary, path); });
        });
        connect(&m_window.session(), &Session::changed, this,
                [action, &picture] { action->setEnabled(bool(picture.summary.trace)); });
    };
    addWriter(tr("&Save Trace…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, "gstrace",
              [](const Summary &summary, const QString &path) { return saveTrace(*summary.trace, path); });
    addWriter(tr("Export Records as &CSV…"), {}, "csv",
              [](const Summary &summary, const QString &path) { return saveCsv(*summary.trace, path); });
    addWriter(tr("Export for &Perfetto…"), {}, "json", savePerfetto);

    menu.addSeparator();
    auto *dialog = new ExportDialog(&m_window);
    connect(dialog, &ExportDialog::reported, this, &FileActions::reported);
    const auto shownFigure = [this, &picture] {
        const PictureView &shown = m_window.currentView();
        return Figure{shown.view(), picture, shown.viewpoint()};
    };
    addCommand(menu, tr("&Export Figure…"), Qt::CTRL | Qt::Key_E, [=] { dialog->offer(shownFigure()); });
    addCommand(menu, tr("Cop&y Figure"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
               [=] { dialog->copy(shownFigure()); });
}

void FileActions::open(const QString &path)
{
    if (isLessonFile(path)) {
        m_window.guide().open(path);
        m_window.preferences().noteFile(path);
        return;
    }
    if (isSourceFile(path)) {
        if (const auto opened = m_window.kernelFile().open(path); !opened)
            emit failed(qs(opened.error().message));
        return;
    }
    emit reported(tr("Opening %1…").arg(path));
    QtConcurrent::run(&m_pool, [path] {
        return loadTrace(path).map(Summary::of);
    }).then(this, [=, this](const Result<Summary> &opened) {
        emit reported({});
        if (!opened) {
            emit failed(qs(opened.error().message));
            return;
        }
        m_window.session().open(*opened);
        m_window.preferences().noteTrace(path);
    });
}

void FileActions::saveKernel(bool asksWhere)
{
    KernelFile &file = m_window.kernelFile();
    const KernelSource &source = m_window.session().document().setup().source;
    // Characters that could not be read, as in a file that is not UTF-8, must not replace the originals
    // unasked.
    const bool isLossy = qs(source.text).contains(QChar::ReplacementCharacter);
    const QString path = asksWhere || isLossy || file.place().path.isEmpty()
                             ? askWhereToSave(&m_window, tr("Save Kernel"),
                                              QFileInfo(qs(source.fileName)).completeBaseName(), "cu")
                             : file.place().path;
    if (path.isEmpty())
        return;
    if (const auto saved = file.save(path))
        emit reported(tr("Wrote %1").arg(path));
    else
        emit failed(qs(saved.error().message));
}

void FileActions::save(const QString &title, const QString &suffix,
                       const std::function<Result<void>(const QString &)> &write)
{
    const QString path =
        askWhereToSave(&m_window, title, qs(m_window.session().picture().summary.kernelName), suffix);
    if (path.isEmpty())
        return;
    emit reported(tr("Writing %1…").arg(path));
    QtConcurrent::run(&m_pool, write, path).then(this, [=, this](const Result<void> &written) {
        emit reported(written ? tr("Wrote %1").arg(path) : QString());
        if (!written)
            emit failed(qs(written.error().message));
        else if (suffix == "gstrace")
            m_window.preferences().noteFile(path);
    });
}

} // namespace gridscope
