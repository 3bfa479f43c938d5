#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QMenu;
class QSlider;
class QToolButton;

namespace gridscope {

class Session;

// Plays, steps and scrubs the playhead that all views share.
class Transport : public QWidget {
    Q_OBJECT

public:
    explicit Transport(Session &session);

    void addActionsTo(QMenu &menu) const;

private:
    QToolButton *addButton(const QString &name, const QKeySequence &keys, const std::function<void()> &act);
    void togglePlay();
    void advance();
    void moveTo(std::optional<double> ns);
    void present();

    Session &m_session;
    QToolButton *m_play = nullptr;
    QToolButton *m_clear = nullptr;
    QSlider *m_slider;
    QLabel *m_time;
    QTimer m_frames;
    QElapsedTimer m_sinceFrame;
};

} // namespace gridscope
