#pragma once

#include "gpu/model/result.h"

#include <QObject>
#include <QThreadPool>

class QMenu;

namespace gridscope {

class MainWindow;

// The File menu. Traces and their exports are read and written off the main thread.
class FileActions : public QObject {
    Q_OBJECT

public:
    FileActions(MainWindow &window, QMenu &menu);
    void open(const QString &path);

signals:
    void reported(const QString &status);
    void failed(const QString &reason);

private:
    void addExports(QMenu &menu);
    void saveKernel(bool asksWhere);
    void save(const QString &title, const QString &suffix,
              const std::function<Result<void>(const QString &)> &write);

    MainWindow &m_window;
    QThreadPool m_pool; // its destructor waits, so closing the window does not cut a save short
};

} // namespace gridscope
